package dev.zkspark.api;

/**
 * An input cannot be used. The message names the file, row and column where there is one, and for a
 * DataFrame the index.
 */
public sealed class InvalidInputException extends ZkSparkException permits VerificationException {
  private static final long serialVersionUID = 1L;

  InvalidInputException(Throwable cause, Advice advice) {
    super(cause, advice);
  }
}
