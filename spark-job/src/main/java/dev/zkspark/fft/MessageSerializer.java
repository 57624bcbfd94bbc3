package dev.zkspark.fft;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/**
 * Writes shuffled heap buffers as their length, checksum and bytes, and drops their keys. A buffer
 * that it reads is valid until the next, so that gigabytes pass with no garbage. The checksum
 * stands in for the codec's, since a shuffle of tiles is best not compressed.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spark's signatures.
final class MessageSerializer extends Serializer implements Serializable {
  private static final long serialVersionUID = 1L;

  @Override
  public SerializerInstance newInstance() {
    return new Instance();
  }

  /** Without this, Spark would keep the buffers themselves when there are many partitions. */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }

  private static final class Instance extends SerializerInstance {
    private byte[] received = new byte[0];

    @Override
    public SerializationStream serializeStream(OutputStream stream) {
      return new Writer(new DataOutputStream(stream));
    }

    @Override
    public DeserializationStream deserializeStream(InputStream stream) {
      return new Reader(new DataInputStream(stream), this);
    }

    @Override
    public <T> ByteBuffer serialize(T value, ClassTag<T> type) {
      throw new UnsupportedOperationException("shuffles use streams");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassTag<T> type) {
      throw new UnsupportedOperationException("shuffles use streams");
    }

    @Override
    public <T> T deserialize(ByteBuffer bytes, ClassLoader loader, ClassTag<T> type) {
      return deserialize(bytes, type);
    }

    ByteBuffer read(DataInputStream in) throws IOException {
      int length = in.readInt();
      int checksum = in.readInt();
      if (length > received.length) {
        received = new byte[length];
      }
      in.readFully(received, 0, length);
      ByteBuffer message = ByteBuffer.wrap(received, 0, length);
      if (checksum(message) != checksum) {
        throw new IOException("a tile was damaged in Spark's shuffle");
      }
      return message;
    }
  }

  private static final class Writer extends SerializationStream {
    private final DataOutputStream out;

    Writer(DataOutputStream out) {
      this.out = out;
    }

    @Override
    public <T> SerializationStream writeKey(T key, ClassTag<T> type) {
      return this;
    }

    @Override
    public <T> SerializationStream writeObject(T value, ClassTag<T> type) {
      ByteBuffer message = (ByteBuffer) value;
      undeclared(
          () -> {
            out.writeInt(message.limit());
            out.writeInt(checksum(message));
            out.write(message.array(), message.arrayOffset(), message.limit());
          });
      return this;
    }

    @Override
    public void flush() {
      undeclared(out::flush);
    }

    @Override
    public void close() {
      undeclared(out::close);
    }
  }

  private static final class Reader extends DeserializationStream {
    private final DataInputStream in;
    private final Instance owner;

    Reader(DataInputStream in, Instance owner) {
      this.in = in;
      this.owner = owner;
    }

    @Override
    public <T> @Nullable T readKey(ClassTag<T> type) {
      return null;
    }

    @Override
    public <T> T readObject(ClassTag<T> type) {
      try {
        return (T) owner.read(in);
      } catch (IOException e) {
        return ExceptionUtils.rethrow(e);
      }
    }

    @Override
    public void close() {
      undeclared(in::close);
    }
  }

  private static int checksum(ByteBuffer message) {
    CRC32C crc = new CRC32C();
    crc.update(message.duplicate());
    return (int) crc.getValue();
  }

  private interface Io {
    void run() throws IOException;
  }

  /** Scala declares no exceptions, yet Spark expects these unwrapped: one ends every stream. */
  private static void undeclared(Io io) {
    try {
      io.run();
    } catch (IOException e) {
      ExceptionUtils.rethrow(e);
    }
  }
}
