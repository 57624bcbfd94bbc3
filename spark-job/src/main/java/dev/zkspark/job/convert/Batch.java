package dev.zkspark.job.convert;

import dev.zkspark.spark.Packed;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A few entries of a list of files. An archive may have more files than the driver could hold, so
 * tasks write such lists to temporary files, and the driver has only these byte ranges.
 */
record Batch<T extends Serializable>(Segment bytes) implements Serializable {
  /** Files are assigned to tasks in batches of this many. */
  static final int FILES = 16;

  @SuppressWarnings("unchecked") // The bytes were packed from such a list.
  List<T> read() {
    ByteBuffer packed = ByteBuffer.allocate((int) bytes.length());
    try (FileInput input = bytes.open()) {
      input.readFully(packed, bytes.offset());
    }
    return (List<T>) Packed.unpack(packed.array());
  }

  /** Splits {@code items} into at most {@code count} serializable lists of nearly equal size. */
  static <T> List<ArrayList<T>> split(List<T> items, int count) {
    return items.isEmpty() ? List.of() : RowRange.split(items, Math.min(count, items.size()));
  }

  /** Writes a list among an output's parts, where it stays until the output is closed. */
  static final class Writer<T extends Serializable> implements AutoCloseable {
    private final ByteWriter file;
    private final List<T> pending = new ArrayList<>();
    private final List<Integer> lengths = new ArrayList<>();

    Writer(PartFiles parts) {
      file = parts.bytes();
    }

    void add(T entry) {
      pending.add(entry);
      if (pending.size() == FILES) {
        writeBatch();
      }
    }

    List<Batch<T>> finish() {
      if (!pending.isEmpty()) {
        writeBatch();
      }
      Segment all = file.finish();
      List<Batch<T>> batches = new ArrayList<>();
      long offset = 0;
      for (int length : lengths) {
        batches.add(new Batch<>(all.slice(offset, length)));
        offset += length;
      }
      return batches;
    }

    private void writeBatch() {
      byte[] packed = Packed.pack(new ArrayList<>(pending));
      lengths.add(packed.length);
      file.write(ByteBuffer.wrap(packed));
      pending.clear();
    }

    @Override
    public void close() {
      file.close();
    }
  }
}
