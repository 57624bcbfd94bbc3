package dev.zkspark.api;

/** What verifies proofs. */
public final class VerifyingKey {
  static VerifyingKey read(Jobs jobs, String path) {
    throw new UnsupportedOperationException();
  }
}
