package dev.zkspark.formats.sidecars;

import dev.zkspark.storage.UnreadableException;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.GZIPInputStream;
import org.apache.commons.lang3.function.Failable;

/**
 * A file's content, unpacked if it is gzipped, up to a limit. A failure of the storage is an {@link
 * UncheckedIOException} here, so an {@link IOException} always means that the gzip data is damaged.
 */
final class Unpacked extends InputStream {
  /** The JSON of all 128 data columns of a block of 128 blobs is 67 MiB. */
  static final int MOST_BYTES = 1 << 28;

  private static final int BUFFER_BYTES = 1 << 16;

  /** Gzip's signature, and the number of its only method (RFC 1952). */
  private static final byte[] GZIP = {0x1f, (byte) 0x8b, 8};

  private final InputStream content;
  private final boolean gzipped;
  private long done;

  /** The caller closes {@code stored}, even if this fails. */
  Unpacked(InputStream stored) throws IOException {
    InputStream buffered = new BufferedInputStream(new Stored(stored), BUFFER_BYTES);
    gzipped = Arrays.equals(peek(buffered, GZIP.length), GZIP);
    content =
        gzipped ? new BufferedInputStream(new GZIPInputStream(buffered, BUFFER_BYTES)) : buffered;
  }

  boolean isGzipped() {
    return gzipped;
  }

  /** The next bytes, which are not consumed. */
  byte[] peek(int count) throws IOException {
    return peek(content, count);
  }

  private static byte[] peek(InputStream buffered, int count) throws IOException {
    buffered.mark(count);
    byte[] bytes = buffered.readNBytes(count);
    buffered.reset();
    return bytes;
  }

  static void requireWithinLimit(long bytes, String verb) {
    if (bytes > MOST_BYTES) {
      throw new UnreadableException(
          "it %s more than %s MiB, the limit for a file".formatted(verb, MOST_BYTES >> 20));
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    int count = content.read(target, offset, length);
    done += Math.max(0, count);
    requireWithinLimit(done, "unpacks to");
    return count;
  }

  @Override
  public void close() {
    Failable.run(content::close);
  }

  private static final class Stored extends FilterInputStream {
    Stored(InputStream file) {
      super(file);
    }

    @Override
    public int read(byte[] target, int offset, int length) {
      return Failable.getAsInt(() -> in.read(target, offset, length));
    }

    /** GZIPInputStream looks for another member, as cat makes them, only if this is positive. */
    @Override
    public int available() {
      return 1;
    }
  }
}
