package dev.zkspark.spark;

/** An option does not fit the job's curve, which may be known only once the inputs are open. */
public final class WrongUsageException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public WrongUsageException(String message) {
    super(message);
  }
}
