package dev.zkspark.formats;

import com.rfksystems.blake2b.Blake2b;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;

/** Unkeyed BLAKE2b-512 (RFC 7693), the hash of snarkjs's ceremonies. It serves one thread. */
public final class Hash {
  /** The size of a digest. */
  public static final int BYTES = 64;

  /** Direct memory is copied through an array this long, which stays in the cache. */
  private static final int COPY_BYTES = 1 << 14;

  private final Blake2b state = new Blake2b(BYTES * Byte.SIZE);

  /** Appends bytes to the message. */
  public Hash add(byte[] bytes) {
    return add(ByteBuffer.wrap(bytes));
  }

  /** Appends what remains of a buffer, without moving the buffer's position. */
  public Hash add(ByteBuffer bytes) {
    if (bytes.hasArray()) {
      state.update(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
      return this;
    }
    byte[] copy = new byte[COPY_BYTES];
    for (int at = bytes.position(); at < bytes.limit(); at += COPY_BYTES) {
      int count = Math.min(COPY_BYTES, bytes.limit() - at);
      bytes.get(at, copy, 0, count);
      state.update(copy, 0, count);
    }
    return this;
  }

  /** Appends a point in {@link HashedForm#UNCOMPRESSED}. */
  public Hash add(Point point) {
    return add(HashedForm.UNCOMPRESSED.of(point));
  }

  /** The digest of the message. The next message starts empty. */
  public byte[] finish() {
    byte[] digest = new byte[BYTES];
    state.digest(digest, 0);
    return digest;
  }
}
