package dev.zkspark.table.scan;

import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Search;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.api.java.JavaRDD;

/**
 * The result of reading just the index column, which must hold each position once. If the rows lie
 * in few enough ranges of consecutive indexes, they are read in position order without a shuffle.
 */
public final class IndexOrder {
  private static final int BATCH_ROWS = 1 << 13;

  /** A task's rows may cover up to this many times an even share of the row groups. */
  private static final long UNEVENNESS = 16;

  private final Rows stored;

  /** The table's rows in position order, with no gaps; empty if the rows must be shuffled. */
  private final List<IndexedRange> indexedRanges;

  private final boolean inPlace;

  /** A range of rows, numbered in storage order, whose indexes are consecutive. */
  private record IndexedRange(long firstIndex, long firstRow, long rows) implements Serializable {}

  /**
   * What one task found.
   *
   * @param ranges none if there are too many
   * @param imbalance the sum of the hashes of its indexes, less that of its rows' numbers. Over all
   *     tasks this is 0 for a permutation, and otherwise only by a chance of about 2^-64. The
   *     shuffle then still refuses a position that it gets twice, or never.
   */
  private record Survey(List<IndexedRange> ranges, long imbalance) implements Serializable {}

  private IndexOrder(Rows stored, List<IndexedRange> indexedRanges, boolean inPlace) {
    this.stored = stored;
    this.indexedRanges = indexedRanges;
    this.inPlace = inPlace;
  }

  /** Runs Spark jobs, and throws {@link BadInputException} unless the indexes are 0..n-1. */
  public static IndexOrder survey(Rows stored) {
    JavaRDD<Slice> tasks = stored.forTasks();
    // The driver receives every range, so limit each task by its share of the row groups.
    long rowGroups =
        Math.min(stored.groups(), 1 + UNEVENNESS * stored.groups() / tasks.getNumPartitions());
    long rangeCost = stored.rangeCostInRows();
    List<IndexedRange> indexedRanges = new ArrayList<>();
    long seed = ThreadLocalRandom.current().nextLong();
    long imbalance = 0;
    for (Survey survey :
        Tasks.collect(
            "survey the index",
            tasks,
            slices -> survey(slices.next(), rowGroups, rangeCost, seed))) {
      indexedRanges.addAll(survey.ranges());
      imbalance += survey.imbalance();
    }
    indexedRanges.sort(Comparator.comparingLong(IndexedRange::firstIndex));
    long next = 0;
    for (IndexedRange range : indexedRanges) {
      next = range.firstIndex() == next ? next + range.rows() : -1;
    }
    if (next == stored.count()) {
      return new IndexOrder(stored, indexedRanges, true);
    }
    if (imbalance != 0) {
      PermutationCheck.run(stored);
    }
    return new IndexOrder(stored, List.of(), false);
  }

  /** Cuts the slice into ranges of consecutive indexes, and hashes the indexes. */
  private static Survey survey(Slice slice, long rowGroups, long rangeCost, long seed) {
    RowRange range = slice.range();
    long limit = rowGroups + range.size() / rangeCost;
    List<IndexedRange> found = new ArrayList<>();
    long[] indexes = new long[BATCH_ROWS];
    long imbalance = 0;
    long firstIndex = 0;
    long firstRow = range.start();
    try (RowCursor cursor = slice.open()) {
      for (long row = range.start(); row < range.end(); row += BATCH_ROWS) {
        int rows = (int) Math.min(BATCH_ROWS, range.end() - row);
        cursor.readIndexes(indexes, rows);
        imbalance += imbalance(indexes, row, rows, seed);
        for (int i = 0; i < rows && found.size() <= limit; i++) {
          if (indexes[i] - firstIndex != row + i - firstRow) {
            addUnlessEmpty(found, new IndexedRange(firstIndex, firstRow, row + i - firstRow));
            firstIndex = indexes[i];
            firstRow = row + i;
          }
        }
      }
    }
    if (found.size() > limit) {
      return new Survey(List.of(), imbalance);
    }
    addUnlessEmpty(found, new IndexedRange(firstIndex, firstRow, range.end() - firstRow));
    return new Survey(found, imbalance);
  }

  private static long imbalance(long[] indexes, long firstRow, int rows, long seed) {
    long sum = 0;
    for (int i = 0; i < rows; i++) {
      if (indexes[i] != firstRow + i) {
        sum += hash(indexes[i], seed) - hash(firstRow + i, seed);
      }
    }
    return sum;
  }

  /** The first number of a generator, which is a bijection of its seed that mixes all bits. */
  private static long hash(long number, long seed) {
    return new SplittableRandom(number ^ seed).nextLong();
  }

  private static void addUnlessEmpty(List<IndexedRange> found, IndexedRange range) {
    if (range.rows() > 0) {
      found.add(range);
    }
  }

  /** Whether every row's index equals its number in storage order. */
  public boolean isStorageOrder() {
    return inPlace && indexedRanges.stream().allMatch(each -> each.firstIndex() == each.firstRow());
  }

  /** One partition for each range of positions. */
  public JavaRDD<Slice> slices(List<RowRange> ranges) {
    return inPlace
        ? stored.slices(ranges, this::storedRanges)
        : ShuffledSlice.shuffle(stored, ranges);
  }

  /** The ranges of rows, numbered in storage order, that hold {@code positions} in turn. */
  private List<RowRange> storedRanges(RowRange positions) {
    Objects.checkFromToIndex(positions.start(), positions.end(), stored.count());
    return Search.cut(
        indexedRanges,
        IndexedRange::firstIndex,
        positions,
        (range, own) -> new RowRange(range.firstRow() + own.start(), range.firstRow() + own.end()));
  }
}
