package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The memory that one slice works in. With two lanes, one slice's sort and the ends of its rounds,
 * which leave the multipliers idle, overlap the additions of another. Sessions that share the card
 * overlap each other, and do better with one lane.
 *
 * @param pairs null if sums of pairs would be slower, or there is no room for them
 */
record Lane(int maxEntries, Sorter sorter, @Nullable PairRounds pairs, SegmentAdder segments) {
  /** Fewer digits than these do better in one slice. */
  static final int FEWEST_SPLIT_DIGITS = 1 << 23;

  /** Without sums of pairs, sorting more rows at once would save next to nothing. */
  private static final int MAX_SORTED_ROWS = 1 << 24;

  /** Slices that are cut smaller to fit the memory must still have three rounds. */
  private static final int SMALLEST_SLICE_TO_ROUND = 4;

  /** Every slice scans all the buckets that it may touch, so many slices would lose the gain. */
  private static final int MOST_SLICES = 8;

  /**
   * Lanes for passes of {@code rows} rows and {@code windows} windows. They take the room to sort
   * such a pass, and of the arena's spare bytes what sums of pairs can use.
   */
  static List<Lane> layOut(
      Workspace workspace, Arena arena, Group group, int rows, int windows, int maxBuckets) {
    Card card = workspace.card();
    int unit = Math.max(1, Math.min(rows, MAX_SORTED_ROWS));
    int sorted = Math.max(unit * windows, Windows.total(Windows.MIN_BITS));
    Function<Arena, List<Lane>> plain =
        room -> List.of(of(card, room, group, sorted, maxBuckets, false));
    if (!PairRounds.areFaster(group)
        || arena.spare() == 0
        || sorted < PairRounds.fewestEntries(group)) {
      return plain.apply(arena);
    }
    long allowed = Arena.measure(plain) + arena.spare();
    int count = workspace.isAlone() && sorted >= FEWEST_SPLIT_DIGITS ? 2 : 1;
    long share = (long) rows * Sizes.ceilDiv(windows, count);
    int wanted = (int) Math.min(share, PairRounds.mostEntries(group));
    int smallest =
        Math.min(
            wanted,
            Math.max(
                sorted / MOST_SLICES, SMALLEST_SLICE_TO_ROUND * PairRounds.fewestEntries(group)));
    for (int entries = wanted; entries >= smallest; entries -= unit) {
      Function<Arena, List<Lane>> paired = paired(card, group, count, entries, maxBuckets);
      if (Arena.measure(paired) <= allowed) {
        return paired.apply(arena);
      }
    }
    return plain.apply(arena);
  }

  private static Function<Arena, List<Lane>> paired(
      Card card, Group group, int count, int entries, int maxBuckets) {
    return arena ->
        IntStream.range(0, count)
            .mapToObj(lane -> of(card, arena, group, entries, maxBuckets, true))
            .toList();
  }

  private static Lane of(
      Card card, Arena arena, Group group, int entries, int maxBuckets, boolean paired) {
    Sorter sorter = new Sorter(card, group.curve(), arena, entries, maxBuckets);
    PairRounds pairs =
        paired ? new PairRounds(card, arena, group, sorter, entries, maxBuckets) : null;
    return new Lane(entries, sorter, pairs, new SegmentAdder(card, arena, group, entries));
  }

  /** Queues all that a slice needs before its entries can be added to their buckets. */
  SortedEntries prepare(Stream stream, Terms terms, DigitSlice slice) {
    SortedEntries sorted = sorter.sort(stream, terms, slice);
    return pairs == null ? sorted : pairs.shorten(stream, terms.points(), sorted);
  }

  /** Queues the addition of what {@link #prepare} gave to the slice's buckets. */
  void finish(Stream stream, Terms terms, SortedEntries sorted, Address buckets) {
    Struct operands =
        pairs == null
            ? new Struct().add(terms.points()).add(Address.NULL)
            : pairs.operands(terms.points());
    segments.add(stream, operands, sorted, buckets);
  }
}
