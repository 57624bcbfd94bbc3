package dev.zkspark.formats;

import com.goterl.lazysodium.SodiumJava;
import com.goterl.lazysodium.utils.LibraryLoader;
import com.sun.jna.Native;
import dev.zkspark.curve.Point;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;

/**
 * Unkeyed BLAKE2b-512 (RFC 7693), the hash of snarkjs's ceremonies. Its speed is a ceremony's, so
 * it is libsodium's, which is three times as fast as Java's libraries. It serves one thread.
 */
public final class Hash {
  /** The size of a digest. */
  public static final int BYTES = 64;

  /** JNA copies the whole of an array for each call, so bytes pass in pieces that fit the cache. */
  private static final int PIECE_BYTES = 1 << 16;

  private static final SodiumJava SODIUM = loadSodium();

  private final byte[] state = new byte[SODIUM.crypto_generichash_statebytes()];

  /** Starts an empty message. */
  public Hash() {
    require(SODIUM.crypto_generichash_init(state, null, 0, BYTES));
  }

  /** Appends bytes to the message. */
  public Hash add(byte[] bytes) {
    return add(ByteBuffer.wrap(bytes));
  }

  /** Appends what remains of a buffer, without moving the buffer's position. */
  public Hash add(ByteBuffer bytes) {
    byte[] piece = new byte[Math.min(PIECE_BYTES, bytes.remaining())];
    for (int at = bytes.position(); at < bytes.limit(); at += piece.length) {
      int count = Math.min(piece.length, bytes.limit() - at);
      bytes.get(at, piece, 0, count);
      require(SODIUM.crypto_generichash_update(state, piece, count));
    }
    return this;
  }

  /** Appends a point in {@link HashedForm#UNCOMPRESSED}. */
  public Hash add(Point point) {
    return add(HashedForm.UNCOMPRESSED.of(point));
  }

  /** The digest of the message. Nothing may follow this call. */
  public byte[] finish() {
    byte[] digest = new byte[BYTES];
    require(SODIUM.crypto_generichash_final(state, digest, BYTES));
    return digest;
  }

  private static void require(int status) {
    if (status != 0) {
      throw new IllegalStateException("libsodium's BLAKE2b has failed");
    }
  }

  /** JNA unpacks the library, since the binding's own way fails if the jar's path has a space. */
  private static SodiumJava loadSodium() {
    String resource = "/" + LibraryLoader.getSodiumPathInResources();
    try {
      return new SodiumJava(
          Native.extractFromResourcePath(resource, Hash.class.getClassLoader()).getPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
