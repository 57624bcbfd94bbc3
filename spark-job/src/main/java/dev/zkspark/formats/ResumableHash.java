package dev.zkspark.formats;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.Optional;

/**
 * The function of {@link Hash}, with a state that can be stored and taken up again, which no
 * library offers. A .ptau file holds such a state for each contribution. See RFC 7693, section 3.
 */
public final class ResumableHash {
  /** A block, the chaining words, the bytes compressed, the bytes in the block, and a zero. */
  public static final int STATE_BYTES = 216;

  private static final int BLOCK_BYTES = 128;
  private static final int WORDS = BLOCK_BYTES / Long.BYTES;

  /** Sequential mode, no key, and a digest of 64 bytes. */
  private static final long PARAMETERS = 0x01010040;

  private static final long[] IV = {
    0x6a09e667f3bcc908L, 0xbb67ae8584caa73bL, 0x3c6ef372fe94f82bL, 0xa54ff53a5f1d36f1L,
    0x510e527fade682d1L, 0x9b05688c2b3e6c1fL, 0x1f83d9abfb41bd6bL, 0x5be0cd19137e2179L
  };

  /** For each round, the order of the block's words: one hexadecimal digit each, from the left. */
  private static final long[] SIGMA = {
    0x0123456789abcdefL, 0xea489fd61c02b753L, 0xb8c052fdae367194L, 0x7931dcbe265a40f8L,
    0x905724afe1bc683dL, 0x2c6a0b834d75fe19L, 0xc51fed4a0763928bL, 0xdb7ec13950f4862aL,
    0x6fe9b308c2d714a5L, 0xa2847615fb9e3cd0L, 0x0123456789abcdefL, 0xea489fd61c02b753L
  };

  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final byte[] block = new byte[BLOCK_BYTES];
  private final long[] chain = IV.clone();
  private final long[] message = new long[WORDS];
  private final long[] work = new long[WORDS];
  private long compressed;
  private int buffered;

  /** Starts an empty message. */
  public ResumableHash() {
    chain[0] ^= PARAMETERS;
  }

  /** Takes up a {@link #state}, unless it claims more bytes than a block has. */
  public static Optional<ResumableHash> resume(byte[] state) {
    ResumableHash hash = new ResumableHash();
    ByteBuffer fields = ByteBuffer.wrap(state).order(ByteOrder.LITTLE_ENDIAN).get(hash.block);
    LongBuffer words = fields.asLongBuffer().get(hash.chain);
    hash.compressed = words.get();
    long buffered = words.get();
    hash.buffered = (int) buffered;
    return buffered >= 0 && buffered <= BLOCK_BYTES ? Optional.of(hash) : Optional.empty();
  }

  /** The state as a .ptau file holds it. Where snarkjs leaves stale bytes, it has zeros. */
  public byte[] state() {
    ByteBuffer state = ByteBuffer.allocate(STATE_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    state.put(block, 0, buffered).position(BLOCK_BYTES);
    state.asLongBuffer().put(chain).put(compressed).put(buffered);
    return state.array();
  }

  /** Appends bytes to the message. */
  public ResumableHash add(byte[] bytes) {
    for (int at = 0; at < bytes.length; ) {
      // A full block waits for more bytes, since the last one is compressed in another way.
      if (buffered == BLOCK_BYTES) {
        compress(false);
      }
      int count = Math.min(BLOCK_BYTES - buffered, bytes.length - at);
      System.arraycopy(bytes, at, block, buffered, count);
      buffered += count;
      at += count;
    }
    return this;
  }

  /** The digest of the message. Nothing may follow this call. */
  public byte[] finish() {
    Arrays.fill(block, buffered, BLOCK_BYTES, (byte) 0);
    compress(true);
    ByteBuffer digest = ByteBuffer.allocate(Hash.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    digest.asLongBuffer().put(chain);
    return digest.array();
  }

  private void compress(boolean last) {
    compressed += buffered;
    buffered = 0;
    for (int i = 0; i < WORDS; i++) {
      message[i] = (long) WORD.get(block, i * Long.BYTES);
    }
    System.arraycopy(chain, 0, work, 0, chain.length);
    System.arraycopy(IV, 0, work, chain.length, IV.length);
    work[12] ^= compressed;
    work[14] ^= last ? -1 : 0;
    for (long order : SIGMA) {
      round(work, message, order);
    }
    for (int i = 0; i < chain.length; i++) {
      chain[i] ^= work[i] ^ work[i + chain.length];
    }
  }

  /** Mixes the columns of a matrix of four by four words, and then its diagonals. */
  private static void round(long[] v, long[] m, long order) {
    mix(v, 0, 4, 8, 12, word(m, order, 0), word(m, order, 1));
    mix(v, 1, 5, 9, 13, word(m, order, 2), word(m, order, 3));
    mix(v, 2, 6, 10, 14, word(m, order, 4), word(m, order, 5));
    mix(v, 3, 7, 11, 15, word(m, order, 6), word(m, order, 7));
    mix(v, 0, 5, 10, 15, word(m, order, 8), word(m, order, 9));
    mix(v, 1, 6, 11, 12, word(m, order, 10), word(m, order, 11));
    mix(v, 2, 7, 8, 13, word(m, order, 12), word(m, order, 13));
    mix(v, 3, 4, 9, 14, word(m, order, 14), word(m, order, 15));
  }

  private static long word(long[] m, long order, int digit) {
    return m[(int) (order >>> (60 - 4 * digit)) & 0xf];
  }

  /** The function G. */
  private static void mix(long[] v, int i, int j, int k, int l, long x, long y) {
    long a = v[i] + x + v[j];
    long d = Long.rotateRight(v[l] ^ a, 32);
    long c = v[k] + d;
    long b = Long.rotateRight(v[j] ^ c, 24);
    a = a + y + b;
    d = Long.rotateRight(d ^ a, 16);
    c += d;
    v[i] = a;
    v[j] = Long.rotateRight(b ^ c, 63);
    v[k] = c;
    v[l] = d;
  }
}
