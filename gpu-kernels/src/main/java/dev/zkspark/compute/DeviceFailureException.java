package dev.zkspark.compute;

/** A call to a working GPU failed. Another attempt, or another GPU, may succeed. */
public final class DeviceFailureException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean sticky;

  /** The message names the call. */
  public DeviceFailureException(String message, boolean sticky) {
    super(message);
    this.sticky = sticky;
  }

  /** Whether this process can never use the GPU again. */
  public boolean isSticky() {
    return sticky;
  }
}
