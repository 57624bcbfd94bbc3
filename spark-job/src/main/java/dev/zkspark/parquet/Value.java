package dev.zkspark.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One row of one column of any type, on the heap, as the levels and values of its leaves. */
public final class Value {
  /** The null of a column that is not nested. */
  public static final Value NULL = new Value(List.of(List.of(new Run(0, 0, 1, null))));

  private static final int RUN_OVERHEAD_BYTES = 128;

  /** The row's entries in each of the column's leaves. */
  final List<List<Run>> leaves;

  /**
   * Consecutive entries of one leaf, with equal levels and values of one length.
   *
   * @param bytes null if the definition level says that there are none; numbers are little-endian
   */
  record Run(int repetition, int definition, int count, @Nullable ByteBuffer bytes) {
    /** Adds each entry's value, or null. The run must have been read from a file. */
    @SuppressWarnings("ByteBufferBackingArray") // The reader gives each run an array of its own.
    private void addTo(List<byte @Nullable []> values) {
      if (bytes == null || count == 1) {
        values.addAll(Collections.nCopies(count, bytes == null ? null : bytes.array()));
        return;
      }
      int width = bytes.limit() / count;
      for (int i = 0; i < count; i++) {
        values.add(Arrays.copyOfRange(bytes.array(), i * width, (i + 1) * width));
      }
    }
  }

  Value(List<List<Run>> leaves) {
    this.leaves = leaves;
  }

  /** A value of a {@link ColumnType#required} column. No factory copies its bytes. */
  public static Value required(ByteBuffer bytes) {
    return new Value(List.of(List.of(new Run(0, 0, 1, bytes))));
  }

  /** A non-null value of a {@link ColumnType#optional} column. */
  public static Value optional(ByteBuffer bytes) {
    return new Value(List.of(List.of(new Run(0, 1, 1, bytes))));
  }

  /** A value of a {@link ColumnType#list} column, from buffers of whole elements end to end. */
  public static Value list(List<ByteBuffer> buffers, int width) {
    ByteBuffer first = buffers.get(0);
    List<Run> runs = new ArrayList<>(List.of(new Run(0, 1, 1, first.slice(0, width))));
    for (ByteBuffer buffer : buffers) {
      int start = runs.size() == 1 ? width : 0;
      int bytes = buffer.limit() - start;
      runs.add(new Run(1, 1, bytes / width, buffer.slice(start, bytes)));
    }
    return new Value(List.of(runs));
  }

  /** A value of a {@link ColumnType#sparseList} column, from at least one element or null. */
  public static Value sparseList(List<? extends @Nullable ByteBuffer> elements) {
    List<Run> runs = new ArrayList<>();
    for (ByteBuffer element : elements) {
      runs.add(new Run(runs.isEmpty() ? 0 : 1, element == null ? 2 : 3, 1, element));
    }
    return new Value(List.of(runs));
  }

  /** The non-null primitives in a value read from a file: at most one, unless it is nested. */
  public List<byte[]> primitives() {
    return entries().stream().filter(Objects::nonNull).toList();
  }

  /**
   * For a value read from a column of one leaf: itself, or a list's elements with their nulls. A
   * null and an empty list give nothing, as does a list of one null.
   */
  public List<byte @Nullable []> elements() {
    List<byte @Nullable []> elements = entries();
    return elements.size() == 1 && elements.get(0) == null ? List.of() : elements;
  }

  private List<byte @Nullable []> entries() {
    List<byte @Nullable []> entries = new ArrayList<>();
    leaves.forEach(leaf -> leaf.forEach(run -> run.addTo(entries)));
    return entries;
  }

  /** An estimate of the value's size on the heap. */
  public long heapBytes() {
    long bytes = 0;
    for (List<Run> leaf : leaves) {
      for (Run run : leaf) {
        bytes += RUN_OVERHEAD_BYTES + (run.bytes == null ? 0 : run.bytes.limit());
      }
    }
    return bytes;
  }
}
