package dev.zkspark.table.output;

import dev.zkspark.table.Tasks;
import dev.zkspark.table.files.Storage;
import dev.zkspark.table.parquet.FileInput;
import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** A stretch of a file that is put together from several. */
public sealed interface Segment extends Serializable {
  /** Appends it to {@code out}, using {@code buffer} as it likes. */
  void copyTo(WritableByteChannel out, ByteBuffer buffer) throws IOException;

  /** A few bytes that the driver has, such as a header. */
  final class Literal implements Segment {
    private static final long serialVersionUID = 1L;

    private final byte[] bytes;

    public Literal(byte[] bytes) {
      this.bytes = bytes.clone();
    }

    @Override
    public void copyTo(WritableByteChannel out, ByteBuffer buffer) throws IOException {
      ByteWriter.drain(ByteBuffer.wrap(bytes), out);
    }
  }

  /** Bytes of another file, which is named as {@link Storage#name} does. */
  record Stored(Storage storage, String file, long offset, long length) implements Segment {
    @Override
    public void copyTo(WritableByteChannel out, ByteBuffer buffer) throws IOException {
      try (FileInput input = storage.open(file)) {
        for (long done = 0; done < length; done += buffer.capacity()) {
          Tasks.stopIfCancelled();
          buffer.clear().limit((int) Math.min(buffer.capacity(), length - done));
          input.readFully(buffer, offset + done);
          ByteWriter.drain(buffer.flip(), out);
        }
      }
    }
  }
}
