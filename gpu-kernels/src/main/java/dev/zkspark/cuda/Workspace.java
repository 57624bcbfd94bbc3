package dev.zkspark.cuda;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiFunction;
import java.util.function.Function;

/** What one session holds: two streams, so that copying overlaps computing, and its memory. */
final class Workspace implements AutoCloseable {
  /** Below this many rows, smaller buffers save little and cost much. */
  private static final int FEWEST_ROWS = 1 << 10;

  private final Card card;
  private final MemoryBudget budget;
  private final PinnedPool pinned;
  private final Stream compute;
  private final Stream copy;
  private final Deque<Runnable> releases = new ArrayDeque<>();

  Workspace(Card card, MemoryBudget budget, PinnedPool pinned) {
    this.card = card;
    this.budget = budget;
    this.pinned = pinned;
    card.makeCurrent();
    compute = new Stream();
    copy = new Stream();
    onClose(compute::close);
    onClose(copy::close);
  }

  Card card() {
    return card;
  }

  MemoryBudget budget() {
    return budget;
  }

  Stream compute() {
    return compute;
  }

  Stream copy() {
    return copy;
  }

  /** Takes the session's one block of the card's memory, and lays it out. */
  <T> T allocate(Function<Arena, T> layout) {
    MemoryBudget.Block block = budget.acquire(Arena.measure(layout), false);
    onClose(() -> budget.release(block));
    return layout.apply(new Arena(block.start()));
  }

  /** As {@link #allocate}, for as many of {@code rows} as keep the block within {@code share}. */
  <T> T allocateRows(int rows, long share, BiFunction<Arena, Integer, T> layout) {
    if (rows > FEWEST_ROWS && Arena.measure(arena -> layout.apply(arena, rows)) > share) {
      return allocateRows(rows - rows / 4, share, layout);
    }
    return allocate(arena -> layout.apply(arena, rows));
  }

  ByteBuffer allocatePinned(int bytes) {
    PinnedPool.Block block = pinned.acquire(bytes);
    onClose(() -> pinned.release(block));
    return block.buffer();
  }

  /** Runs after the streams have drained, even if they failed: other sessions may be waiting. */
  void onClose(Runnable release) {
    releases.addLast(release);
  }

  @Override
  public void close() {
    Runnable release = releases.poll();
    if (release != null) {
      try {
        release.run();
      } finally {
        close();
      }
    }
  }
}
