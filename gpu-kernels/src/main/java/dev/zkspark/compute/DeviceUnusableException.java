package dev.zkspark.compute;

/** There is no GPU that can do the work as configured. Trying again will not help. */
public final class DeviceUnusableException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** The message is for users, and names the setting to change where there is one. */
  public DeviceUnusableException(String message) {
    super(message);
  }

  private DeviceUnusableException(String site, DeviceUnusableException cause) {
    super(site + ": " + cause.getMessage(), cause);
  }

  /** Adds the place where the problem arose to the message, unless it already names one. */
  public DeviceUnusableException at(String site) {
    return getCause() == null ? new DeviceUnusableException(site, this) : this;
  }
}
