package dev.zkspark.api;

/**
 * A proof, witness, key, ceremony or blob could be read, but does not verify. The message names the
 * first check that failed.
 */
public final class VerificationException extends InvalidInputException {
  private static final long serialVersionUID = 1L;

  VerificationException(Throwable cause, Advice advice) {
    super(cause, advice);
  }
}
