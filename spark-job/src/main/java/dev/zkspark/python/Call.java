package dev.zkspark.python;

import java.lang.reflect.InvocationTargetException;
import java.math.BigDecimal;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.jspecify.annotations.Nullable;

/**
 * A call of the API on a thread of its own, which Python can interrupt. The thread inherits the
 * caller's job group, active session and class loader.
 */
public final class Call {
  private final Inbox inbox;
  private final Thread thread;
  private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();

  private record Outcome(@Nullable Object value, @Nullable Throwable failure) {}

  private Call(Inbox inbox, Object target, String method, Object[] arguments) {
    this.inbox = inbox;
    this.thread = new Thread(() -> run(target, method, arguments), "zkspark " + method);
  }

  /** Starts a public method. Py4J carries no {@code BigInteger}, so a decimal stands for one. */
  public static Call start(Inbox inbox, Object target, String method, List<Object> arguments) {
    Object[] values =
        arguments.stream()
            .map(value -> value instanceof BigDecimal number ? number.toBigIntegerExact() : value)
            .toArray();
    Call call = new Call(inbox, target, method, values);
    call.thread.setDaemon(true);
    call.thread.start();
    return call;
  }

  /** Waits for the next message or progress. Null means that the call has ended. */
  public Inbox.@Nullable Notice nextNotice() throws InterruptedException {
    return inbox.next(outcome);
  }

  /** Returns what the method returned, or throws what it threw. */
  public @Nullable Object result() throws Throwable {
    Outcome ended = outcome.get();
    if (ended.failure() != null) {
      throw ended.failure();
    }
    return ended.value();
  }

  /** Cancels the call, and waits until it has cleaned up. A result that came first is closed. */
  public void cancel() throws Exception {
    thread.interrupt();
    if (outcome.get().value() instanceof AutoCloseable unwanted) {
      unwanted.close();
    }
  }

  private void run(Object target, String method, Object[] arguments) {
    try {
      outcome.complete(new Outcome(MethodUtils.invokeMethod(target, method, arguments), null));
    } catch (InvocationTargetException e) {
      outcome.complete(new Outcome(null, e.getTargetException()));
    } catch (ReflectiveOperationException | RuntimeException | Error e) {
      outcome.complete(new Outcome(null, e));
    } finally {
      inbox.wake();
    }
  }
}
