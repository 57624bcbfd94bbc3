package dev.zkspark.table;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.ToLongFunction;

/** Binary search for the range that holds a row, in a list of consecutive ranges. */
public final class Search {
  private Search() {}

  /**
   * Cuts {@code rows} where consecutive items start. {@code slicer} gets each item that holds some
   * of them, and those rows, counted from the item's start.
   */
  public static <T, S> List<S> cut(
      List<T> ascending,
      ToLongFunction<T> start,
      RowRange rows,
      BiFunction<T, RowRange, S> slicer) {
    List<S> slices = new ArrayList<>();
    long row = rows.start();
    for (int i = lastAtMost(ascending, start, row); row < rows.end(); i++) {
      long first = start.applyAsLong(ascending.get(i));
      long next = i + 1 < ascending.size() ? start.applyAsLong(ascending.get(i + 1)) : rows.end();
      long end = Math.min(next, rows.end());
      if (end > row) {
        slices.add(slicer.apply(ascending.get(i), new RowRange(row - first, end - first)));
      }
      row = end;
    }
    return slices;
  }

  /** The index of the last item that starts at or before {@code row}; 0 if there is none. */
  public static <T> int lastAtMost(List<T> ascending, ToLongFunction<T> start, long row) {
    int low = 0;
    int high = ascending.size();
    while (high - low > 1) {
      int middle = (low + high) >>> 1;
      if (start.applyAsLong(ascending.get(middle)) <= row) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
