package dev.zkspark.spark;

import dev.zkspark.spark.CheckedShuffle.Codec;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.function.FailableRunnable;
import org.apache.spark.serializer.DeserializationStream;
import org.apache.spark.serializer.SerializationStream;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.serializer.SerializerInstance;
import scala.reflect.ClassTag;

/**
 * Writes each key and value of a {@link CheckedShuffle} as its length, that length's complement,
 * its checksum and its bytes. The complement keeps a damaged length from being allocated.
 */
@SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Spark's signatures.
final class CheckedSerializer<K, V> extends Serializer implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int HEADER_BYTES = 3 * Integer.BYTES;

  private final Codec<K> keys;
  private final Codec<V> values;

  CheckedSerializer(Codec<K> keys, Codec<V> values) {
    this.keys = keys;
    this.values = values;
  }

  @Override
  public SerializerInstance newInstance() {
    return new Instance();
  }

  /** Lets Spark serialize records at once, and not buffer objects, if partitions are many. */
  @Override
  public boolean supportsRelocationOfSerializedObjects() {
    return true;
  }

  private final class Instance extends SerializerInstance {
    private byte[] received = new byte[0];

    @Override
    public SerializationStream serializeStream(OutputStream stream) {
      return new Writer(new DataOutputStream(stream));
    }

    @Override
    public DeserializationStream deserializeStream(InputStream stream) {
      return new Reader(new DataInputStream(new BufferedInputStream(stream)), this);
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

    /**
     * Reads one key or value. Spark takes any {@link EOFException} for a clean end of the stream,
     * so a truncated record must throw something else.
     */
    ByteBuffer read(DataInputStream in, boolean mayEnd) throws IOException {
      ByteBuffer header = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
      if (mayEnd && !header.hasRemaining()) {
        throw new EOFException();
      }
      requireIntact(header.remaining() == HEADER_BYTES);
      int length = header.getInt();
      requireIntact(length >= 0 && header.getInt() == ~length);
      if (length > received.length) {
        received = new byte[length];
      }
      requireIntact(in.readNBytes(received, 0, length) == length);
      ByteBuffer bytes = ByteBuffer.wrap(received, 0, length);
      requireIntact(checksum(bytes) == header.getInt());
      return bytes;
    }
  }

  private final class Writer extends SerializationStream {
    private final DataOutputStream out;

    Writer(DataOutputStream out) {
      this.out = out;
    }

    @Override
    public <T> SerializationStream writeKey(T key, ClassTag<T> type) {
      return write(keys.encoder().apply((K) key));
    }

    @Override
    public <T> SerializationStream writeObject(T value, ClassTag<T> type) {
      return write(values.encoder().apply((V) value));
    }

    private SerializationStream write(ByteBuffer bytes) {
      int length = bytes.remaining();
      undeclared(
          () -> {
            out.writeInt(length);
            out.writeInt(~length);
            out.writeInt(checksum(bytes));
            out.write(bytes.array(), bytes.arrayOffset() + bytes.position(), length);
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

  private final class Reader extends DeserializationStream {
    private final DataInputStream in;
    private final Instance owner;

    Reader(DataInputStream in, Instance owner) {
      this.in = in;
      this.owner = owner;
    }

    @Override
    public <T> T readKey(ClassTag<T> type) {
      return (T) read(keys, true);
    }

    @Override
    public <T> T readObject(ClassTag<T> type) {
      return (T) read(values, false);
    }

    private <T> T read(Codec<T> codec, boolean mayEnd) {
      try {
        return codec.decoder().apply(owner.read(in, mayEnd));
      } catch (IOException e) {
        return ExceptionUtils.rethrow(e);
      }
    }

    @Override
    public void close() {
      undeclared(in::close);
    }
  }

  private static int checksum(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes.duplicate());
    return (int) crc.getValue();
  }

  private static void requireIntact(boolean intact) throws IOException {
    if (!intact) {
      throw new IOException("data was damaged in Spark's shuffle; check the executors' disks");
    }
  }

  /** Spark expects IOExceptions unwrapped (one ends every stream), though Scala declares none. */
  private static void undeclared(FailableRunnable<IOException> io) {
    try {
      io.run();
    } catch (IOException e) {
      ExceptionUtils.rethrow(e);
    }
  }
}
