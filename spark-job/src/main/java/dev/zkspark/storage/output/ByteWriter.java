package dev.zkspark.storage.output;

import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.List;
import org.apache.commons.lang3.function.Failable;
import org.apache.spark.util.LongAccumulator;

/** Writes plain bytes to a new file, which then serves as a segment of a larger one. */
public final class ByteWriter implements AutoCloseable {
  private static final int COPY_BYTES = 1 << 20;

  private final Storage storage;
  private final String file;
  private final WritableByteChannel out;
  private long length;

  /** Creates {@code file}, a name from {@link Storage#name}. */
  public ByteWriter(Storage storage, String file) {
    this.storage = storage;
    this.file = file;
    this.out = storage.createChannel(file);
  }

  /** Appends, and consumes, the rest of {@code bytes}. */
  public void write(ByteBuffer bytes) {
    Tasks.stopIfCancelled();
    length += bytes.remaining();
    Failable.run(() -> drain(bytes, out));
  }

  /** Completes the file. */
  public Segment.Stored finish() {
    close();
    return new Segment.Stored(storage, file, null, 0, length);
  }

  /** Writes {@code segments} end to end as {@code file}. */
  static void join(List<Segment> segments, Storage storage, String file, LongAccumulator progress) {
    ByteBuffer buffer = ByteBuffer.allocateDirect(COPY_BYTES);
    try (WritableByteChannel out = storage.createChannel(file);
        Concatenation bytes = new Concatenation(segments)) {
      bytes.copyTo(out, buffer, progress);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void drain(ByteBuffer bytes, WritableByteChannel out) throws IOException {
    while (bytes.hasRemaining()) {
      out.write(bytes);
    }
  }

  @Override
  public void close() {
    Failable.run(out::close);
  }
}
