package dev.zkspark.formats;
import java.util.function.DoubleConsumer;
import org.apache.commons.codec.digest.DigestUtils;

import java.util.HexFormat;
import java.security.MessageDigest;
import java.io.Serializable;

/**
 * A public random value, from which a contribution's secrets are derived so slowly that nobody
 * could try out values beforehand.
 *
 * @param hex the value's bytes, in lower case
 * @param iterationsExp the value is hashed 2^iterationsExp times
 */
public record Beacon(String hex, int iterationsExp) implements Serializable {
  /** The least exponent with which snarkjs makes a beacon. */
  public static final int LEAST_EXP = 10;

  /** The greatest exponent with which snarkjs makes a beacon. */
  public static final int GREATEST_EXP = 63;

  /** A record has one byte for the value's length. */
  public static final int MOST_BYTES = 255;

  private static final int LOG_STEP = 20;

  /** Applies SHA-256 over and over. {@code hashed} is told of every million or so, as a number. */
  public byte[] seed(DoubleConsumer hashed) {
    MessageDigest sha256 = DigestUtils.getSha256Digest();
    int logStep = Math.min(LOG_STEP, iterationsExp);
    byte[] seed = HexFormat.of().parseHex(hex);
    for (long step = 0; step < 1L << (iterationsExp - logStep); step++) {
      for (int i = 0; i < 1 << logStep; i++) {
        seed = sha256.digest(seed);
      }
      hashed.accept(1 << logStep);
    }
    return seed;
  }
}
