package dev.zkspark.table.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.spark.storage.StorageUtils;
import org.jspecify.annotations.Nullable;

/**
 * Memory for one page. A few large pages, or one with a false size, would exhaust the JVM's direct
 * memory. These lie in a mapped temporary file instead, which costs nothing until it is written,
 * and which the system keeps in memory for as long as it can.
 */
final class PageRoom implements AutoCloseable {
  private final Scratch small = new Scratch();
  private @Nullable ByteBuffer mapped;

  /** Exactly {@code size} little-endian bytes, which must not be touched after the next call. */
  ByteBuffer take(int size, long largestDirectBytes) {
    if (size <= largestDirectBytes) {
      return small.take(size);
    }
    ByteBuffer large = mapped;
    if (large == null || large.capacity() < size) {
      close();
      large = map(Math.min(2L * Integer.highestOneBit(size), Integer.MAX_VALUE));
      mapped = large;
    }
    return large.slice(0, size).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer map(long size) {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("zkspark-page", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      return file.map(FileChannel.MapMode.READ_WRITE, 0, size);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    small.close();
    if (mapped != null) {
      StorageUtils.dispose(mapped);
      mapped = null;
    }
  }
}
