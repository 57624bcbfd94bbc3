package dev.zkspark.api;

/**
 * A job has checked an FFT that it computed, and found it wrong. Nothing has been written.
 *
 * <p>An FFT makes this check under {@link FftOptions.Builder#verify}, and preparing a ceremony or
 * setting up a key always does. The cause is a faulty machine or a bug, and not the input: for an
 * input that fails a check, see {@link VerificationException}.
 */
public final class WrongResultException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  WrongResultException(Throwable cause) {
    super(cause.getMessage(), cause);
  }
}
