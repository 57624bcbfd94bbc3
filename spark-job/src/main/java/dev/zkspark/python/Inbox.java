package dev.zkspark.python;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the messages and progress of jobs until Python fetches them. Calling Python instead would
 * take a server in it, on threads whose output a notebook does not show in the running cell.
 */
public final class Inbox {
  /** A message if {@code share} is null. Otherwise a work's name, and how much of it is done. */
  public record Notice(String text, @Nullable Double share) {}

  private final Deque<Notice> notices = new ArrayDeque<>();

  /** For the API's setting of this name. */
  public Consumer<String> messages() {
    return line -> add(new Notice(line, null));
  }

  /** For the API's setting of this name. */
  public ObjDoubleConsumer<String> progress() {
    return (work, share) -> add(new Notice(work, share));
  }

  /** Waits for a notice. Null means that there are no more, and that {@code call} has ended. */
  synchronized @Nullable Notice next(Future<?> call) throws InterruptedException {
    while (notices.isEmpty() && !call.isDone()) {
      wait();
    }
    return notices.poll();
  }

  synchronized void wake() {
    notifyAll();
  }

  private synchronized void add(Notice notice) {
    notices.add(notice);
    notifyAll();
  }
}
