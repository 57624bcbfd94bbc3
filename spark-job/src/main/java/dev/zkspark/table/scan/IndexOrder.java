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
    Tasks.run(
        "survey the index",
        tasks,
        slices -> findRanges(slices.next(), rowGroups, rangeCost),
        (found, task) -> indexedRanges.addAll(List.of(found)));
    indexedRanges.sort(Comparator.comparingLong(IndexedRange::firstIndex));
    long next = 0;
    for (IndexedRange range : indexedRanges) {
      next = range.firstIndex() == next ? next + range.rows() : -1;
    }
    if (next == stored.count()) {
      return new IndexOrder(stored, indexedRanges, true);
    }
    PermutationCheck.run(stored);
    return new IndexOrder(stored, List.of(), false);
  }

  /** Cuts the slice into ranges of consecutive indexes. Returns none if there are too many. */
  private static IndexedRange[] findRanges(Slice slice, long rowGroups, long rangeCost) {
    RowRange range = slice.range();
    long limit = rowGroups + range.size() / rangeCost;
    List<IndexedRange> found = new ArrayList<>();
    long[] indexes = new long[BATCH_ROWS];
    long firstIndex = 0;
    long firstRow = range.start();
    try (RowCursor cursor = slice.open()) {
      for (long row = range.start(); row < range.end(); ) {
        int rows = (int) Math.min(BATCH_ROWS, range.end() - row);
        cursor.readIndexes(indexes, rows);
        for (int i = 0; i < rows; i++, row++) {
          if (indexes[i] - firstIndex != row - firstRow) {
            addUnlessEmpty(found, new IndexedRange(firstIndex, firstRow, row - firstRow));
            firstIndex = indexes[i];
            firstRow = row;
          }
        }
        if (found.size() > limit) {
          return new IndexedRange[0];
        }
      }
    }
    addUnlessEmpty(found, new IndexedRange(firstIndex, firstRow, range.end() - firstRow));
    return found.toArray(IndexedRange[]::new);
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
