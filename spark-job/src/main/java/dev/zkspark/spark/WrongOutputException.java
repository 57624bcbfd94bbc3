package dev.zkspark.spark;

import org.jspecify.annotations.Nullable;

/**
 * A job has checked what it computed, and found it wrong. The input is not at fault, so unlike a
 * {@link Refusal} this fails a task, and Spark tries the task again.
 */
public final class WrongOutputException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  public WrongOutputException(String symptom, @Nullable Throwable cause) {
    super("verification failed: " + symptom, cause);
  }
}
