package dev.zkspark.api;

/** Other tools' files, to and from tables. */
public final class Formats {
  final Jobs jobs;

  Formats(Jobs jobs) {
    this.jobs = jobs;
  }
}
