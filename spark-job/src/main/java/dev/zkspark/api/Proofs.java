package dev.zkspark.api;

/** KZG commitments and proofs. */
public final class Proofs {
  final Jobs jobs;

  Proofs(Jobs jobs) {
    this.jobs = jobs;
  }
}
