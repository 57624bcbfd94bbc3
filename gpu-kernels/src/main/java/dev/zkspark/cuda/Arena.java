package dev.zkspark.cuda;

import java.util.Objects;
import java.util.function.Function;

/** Cuts one block of the card's memory into arrays. */
final class Arena {
  private static final int ALIGNMENT = 256;

  private final Address start;
  private long used;

  Arena(Address start) {
    this.start = start;
  }

  /** The size of the block that {@code layout} needs, found by running it over no memory. */
  static long measure(Function<Arena, ?> layout) {
    Arena arena = new Arena(Address.NULL);
    Objects.requireNonNull(layout.apply(arena));
    return arena.used;
  }

  Address take(long bytes) {
    Address array = start.plus(used);
    used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return array;
  }

  Address takeInts(long count) {
    return take(count * Integer.BYTES);
  }
}
