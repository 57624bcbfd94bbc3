package dev.zkspark.table;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A range of row numbers or positions, from {@code start} to {@code end}, exclusive. */
public record RowRange(long start, long end) implements Serializable {
  /** Checks that the range is not reversed or negative. */
  public RowRange {
    if (start < 0 || end < start) {
      throw new IllegalArgumentException("no range of rows: " + start + " to " + end);
    }
  }

  /** The number of rows. */
  public long size() {
    return end - start;
  }

  /** Exactly {@code parts} consecutive ranges that cover this one and differ by a row at most. */
  public List<RowRange> split(int parts) {
    return IntStream.range(0, parts).mapToObj(part -> part(part, parts)).toList();
  }

  /** Cuts a list in the same way. The parts are serializable, and so can go to tasks. */
  public static <T> List<ArrayList<T>> split(List<T> items, int parts) {
    return new RowRange(0, items.size())
        .split(parts).stream()
            .map(range -> new ArrayList<>(items.subList((int) range.start(), (int) range.end())))
            .toList();
  }

  /** One of the ranges that {@link #split(int)} gives. */
  public RowRange part(int part, int parts) {
    return new RowRange(boundary(part, parts), boundary(part + 1, parts));
  }

  private long boundary(int part, int parts) {
    return start + size() / parts * part + Math.min(part, size() % parts);
  }
}
