package dev.zkspark.api;

/** Prepares setup ceremonies for their second phase. */
public final class Ceremonies {
  final Jobs jobs;

  Ceremonies(Jobs jobs) {
    this.jobs = jobs;
  }
}
