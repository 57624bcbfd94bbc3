package dev.zkspark.api;

import java.util.function.Supplier;

/** Lets a test run a job with a planted fault, and see the exception that the API makes of it. */
public final class AsTheApi {
  private AsTheApi() {}

  public static <T> T run(Supplier<T> job) {
    return Internals.translatingErrors(job);
  }
}
