package dev.zkspark.protocol;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.OptionalInt;

/** Ethereum's blobs (EIP-4844) and cells (EIP-7594): their sizes, challenges and hashes. */
public final class Blobs {
  public static final Curve CURVE = Curve.BLS12_381;

  /** A blob's elements are a polynomial's values at the roots of unity, in bit-reversed order. */
  public static final int ELEMENTS = 4096;

  public static final int BYTES = ELEMENTS * Fr.BYTES;
  public static final int CELLS = 128;
  public static final int CELL_BYTES = 2 * BYTES / CELLS;

  /** The size of a commitment or a proof. */
  public static final int POINT_BYTES = PointLayout.COMPRESSED.bytes(CURVE.g1());

  static final Fk20 FK20 = new Fk20(CURVE, 12, 6, 7);

  /** Where a blob holds its polynomial's values. */
  static final Domain DOMAIN = new Domain(CURVE.scalars(), FK20.rootBase(), FK20.logSize());

  private static final byte[] LARGEST_SCALAR = CURVE.scalars().of(-1).toBigEndian();
  private static final byte[] CHALLENGE_DOMAIN =
      "FSBLOBVERIFY_V1_".getBytes(StandardCharsets.US_ASCII);
  private static final byte HASH_VERSION = 1;

  private Blobs() {}

  /** The first of some big-endian scalars, such as a blob's, that is not below r. */
  public static OptionalInt firstOutOfRange(byte[] scalars) {
    for (int at = 0; at < scalars.length; at += Fr.BYTES) {
      if (Arrays.compareUnsigned(scalars, at, at + Fr.BYTES, LARGEST_SCALAR, 0, Fr.BYTES) > 0) {
        return OptionalInt.of(at / Fr.BYTES);
      }
    }
    return OptionalInt.empty();
  }

  /** The name by which a transaction refers to a blob. */
  public static byte[] versionedHash(byte[] commitment) {
    byte[] hash = sha256().digest(commitment);
    hash[0] = HASH_VERSION;
    return hash;
  }

  /** The point at which a blob's proof opens it. */
  public static Fr challenge(byte[] blob, byte[] commitment) {
    MessageDigest digest = sha256();
    digest.update(CHALLENGE_DOMAIN);
    digest.update(ByteBuffer.allocate(2 * Long.BYTES).putLong(Long.BYTES, ELEMENTS).array());
    digest.update(blob);
    return CURVE.scalars().fromBigEndianReduced(digest.digest(commitment));
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JVM has SHA-256", e);
    }
  }
}
