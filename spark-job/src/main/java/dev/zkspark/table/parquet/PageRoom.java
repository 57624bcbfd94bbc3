package dev.zkspark.table.parquet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.apache.spark.storage.StorageUtils;
import org.jspecify.annotations.Nullable;

/**
 * Memory for one page of wide rows. Writers end a page after a count of rows, so one of blobs may
 * have 128 MiB, and a few of those would exhaust the JVM's direct memory. A large page therefore
 * lies in a mapped temporary file, which the system keeps in memory for as long as it can.
 */
final class PageRoom implements AutoCloseable {
  private static final int LARGEST_DIRECT_BYTES = 1 << 21;

  private final Scratch small = new Scratch();
  private @Nullable ByteBuffer mapped;

  /** A buffer of exactly {@code size} bytes, which must not be touched after the next call. */
  ByteBuffer take(int size) {
    if (size <= LARGEST_DIRECT_BYTES) {
      return small.take(size);
    }
    ByteBuffer large = mapped;
    if (large == null || large.capacity() < size) {
      close();
      large = map(Math.min(2L * Integer.highestOneBit(size), Integer.MAX_VALUE));
      mapped = large;
    }
    return large.slice(0, size);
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
