package dev.zkspark.spark;

/** An input is well formed, but fails the verification that was asked for. */
public final class NotVerifiedException extends BadInputException {
  private static final long serialVersionUID = 1L;

  public NotVerifiedException(BadInput problem) {
    super(problem);
  }
}
