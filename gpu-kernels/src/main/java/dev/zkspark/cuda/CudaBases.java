package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.util.OptionalInt;

/**
 * Affine points on the card. Where it pays, they are followed by a table for each further window w,
 * holding 2^(w tableBits) times each point, so that all windows can share one set of buckets.
 */
final class CudaBases implements Bases {
  /** What a table's entry costs, in additions: a doubling for each bit, and one inversion. */
  private static final double INVERSION_COST = 50;

  private final Card card;
  private final MemoryBudget budget;
  private final Group group;
  private final int size;
  private final OptionalInt tableBits;
  private final MemoryBudget.Block block;
  private boolean closed;

  CudaBases(Card card, MemoryBudget budget, Group group, int size, long expectedMsms) {
    this.card = card;
    this.budget = budget;
    this.group = group;
    this.size = size;
    tableBits = chooseTableBits(group, size, expectedMsms, budget.residentRoom());
    block = budget.acquire(Math.max(1, size) * Sizes.affine(group) * tables(), true);
  }

  /** The width that saves most over all the MSMs, if tables that fit save anything. */
  static OptionalInt chooseTableBits(Group group, int size, long expectedMsms, long room) {
    double least =
        expectedMsms * WindowCost.cost(size, WindowCost.bestBits(Device.GPU, group, size, room));
    OptionalInt best = OptionalInt.empty();
    for (int bits = Windows.MIN_BITS; bits <= Windows.MAX_BITS; bits++) {
      long entries = (long) size * Windows.total(bits);
      double cost =
          (entries - size) * (bits + INVERSION_COST)
              + expectedMsms * WindowCost.costWithTables(size, bits);
      if (size > 0
          && cost < least
          && entries * Sizes.affine(group) <= room
          && entries <= Integer.MAX_VALUE) {
        least = cost;
        best = OptionalInt.of(bits);
      }
    }
    return best;
  }

  @Override
  public Group group() {
    return group;
  }

  @Override
  public int size() {
    return size;
  }

  Address points() {
    return block.start();
  }

  OptionalInt tableBits() {
    return tableBits;
  }

  /** Derives the tables, once the points are in place. */
  void precompute(Stream stream) {
    long tableBytes = size * Sizes.affine(group);
    for (int table = 1; table < tables(); table++) {
      Address to = points().plus(table * tableBytes);
      stream.launch(
          card.kernel(group, "shiftPoints"),
          size,
          size,
          to.plus(-tableBytes),
          tableBits.getAsInt(),
          to);
    }
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      card.makeCurrent();
      budget.release(block);
    }
  }

  private int tables() {
    return tableBits.isPresent() ? Windows.total(tableBits.getAsInt()) : 1;
  }
}
