package dev.zkspark.spark;

import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Threads that work beside the caller. None outlives {@link #close}. */
public final class Threads implements AutoCloseable {
  private final ExecutorService pool;

  /** Work starts in the order in which it is given, on at most {@code count} threads. */
  public Threads(int count) {
    pool =
        Executors.newFixedThreadPool(
            count,
            work -> {
              Thread thread = new Thread(work, "zkspark");
              thread.setDaemon(true);
              return thread;
            });
  }

  /**
   * Runs a check and some work side by side, and returns the work's result. If both fail, the
   * check's failure is reported, whichever came first.
   */
  public static <T> T beside(Runnable check, Supplier<T> work) {
    try (Threads threads = new Threads(2)) {
      Future<?> checked = threads.pool.submit(check);
      Future<T> result = threads.start(work);
      await(checked);
      return await(result);
    }
  }

  /** Queues the work. */
  public <T> Future<T> start(Supplier<T> work) {
    return pool.submit(work::get);
  }

  /** Waits for the work's result, or throws what the work threw. */
  public static <T> T await(Future<T> work) {
    try {
      return work.get();
    } catch (ExecutionException e) {
      return ExceptionUtils.rethrow(e.getCause());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("the job was interrupted");
    }
  }

  /** Interrupts unfinished work, and waits until it has let go of files, sessions and secrets. */
  @Override
  public void close() {
    pool.shutdownNow();
    boolean interrupted = false;
    while (!pool.isTerminated()) {
      try {
        pool.awaitTermination(1, TimeUnit.MINUTES);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
