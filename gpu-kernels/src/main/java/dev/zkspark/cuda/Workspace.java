package dev.zkspark.cuda;

import dev.zkspark.curve.Curve;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What one session holds: two streams, so that copying overlaps computing, and its memory. */
final class Workspace implements AutoCloseable {
  /** Below this many rows, smaller buffers save little and cost much. */
  private static final int FEWEST_ROWS = 1 << 10;

  private final Card card;
  private final Curve curve;
  private final MemoryBudget budget;
  private final PinnedPool pinned;
  private final boolean alone;
  private final Stream compute;
  private final Stream copy;
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private @Nullable Stream side;
  private Address start = Address.NULL;
  private long bytes;

  Workspace(Card card, Curve curve, MemoryBudget budget, PinnedPool pinned, boolean alone) {
    this.card = card;
    this.curve = curve;
    this.budget = budget;
    this.pinned = pinned;
    this.alone = alone;
    card.makeCurrent();
    compute = newStream();
    copy = newStream();
  }

  Card card() {
    return card;
  }

  Curve curve() {
    return curve;
  }

  /** A kernel of scalars.cu, for the session's curve. */
  Kernel scalarKernel(String name) {
    return card.kernel(curve, name);
  }

  /** A kernel of transforms.cu, for the session's curve. */
  Kernel transformKernel(String name) {
    return card.kernel(curve, "transforms", name);
  }

  MemoryBudget budget() {
    return budget;
  }

  /** Whether the back end runs one task at a time. */
  boolean isAlone() {
    return alone;
  }

  Stream compute() {
    return compute;
  }

  Stream copy() {
    return copy;
  }

  /** A second stream for kernels, which few sessions need. */
  Stream side() {
    if (side == null) {
      side = newStream();
    }
    return side;
  }

  private Stream newStream() {
    Stream stream = card.streams().acquire();
    releases.addFirst(() -> card.streams().release(stream));
    return stream;
  }

  /** Takes the session's one block of the card's memory, and lays it out. */
  <T> T allocate(Function<Arena, T> layout) {
    return allocate(0, layout);
  }

  private <T> T allocate(long spare, Function<Arena, T> layout) {
    bytes = Arena.measure(spare, layout);
    MemoryBudget.Block block = budget.acquire(bytes, false);
    onClose(() -> budget.release(block));
    start = block.start();
    return layout.apply(new Arena(start, spare));
  }

  /** Fills the session's block with zeros, and waits for that. */
  void wipe() {
    compute.follow(side == null ? compute : side);
    compute.fill(start, bytes, 0);
    compute.await();
  }

  /**
   * As {@link #allocate}, for as many of {@code rows} as keep the block within {@code share}. What
   * they leave of the share is the arena's {@link Arena#spare}.
   */
  <T> T allocateRows(int rows, long share, BiFunction<Arena, Integer, T> layout) {
    long needed = Arena.measure(arena -> layout.apply(arena, rows));
    if (rows > FEWEST_ROWS && needed > share) {
      return allocateRows(rows - rows / 4, share, layout);
    }
    return allocate(Math.max(0, share - needed), arena -> layout.apply(arena, rows));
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
