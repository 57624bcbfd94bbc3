package dev.zkspark.formats;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.function.DoubleConsumer;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A public random value, from which a contribution's secrets are derived so slowly that nobody
 * could try out values beforehand.
 *
 * @param hex the value's bytes, in lower case
 * @param iterationsExp the value is hashed 2^iterationsExp times
 */
public record Beacon(String hex, int iterationsExp) {
  /** The least exponent with which snarkjs makes a beacon. */
  private static final int LEAST_EXP = 10;

  /** The greatest exponent with which snarkjs makes a beacon. */
  static final int GREATEST_EXP = 63;

  /** A record has one byte for the value's length. */
  private static final int MOST_BYTES = 255;

  private static final int LOG_STEP = 20;

  /** A new beacon. Refuses what snarkjs would. */
  public static Beacon of(byte[] value, int iterationsExp) {
    requireWithin("the beacon's length in bytes", value.length, 1, MOST_BYTES);
    requireWithin("the beacon's exponent", iterationsExp, LEAST_EXP, GREATEST_EXP);
    return new Beacon(HexFormat.of().formatHex(value), iterationsExp);
  }

  /** Returns a limit on beacons' exponents, or refuses one that no beacon could have. */
  public static int requireLimit(int limit) {
    requireWithin("the limit of a beacon's exponent", limit, 0, GREATEST_EXP);
    return limit;
  }

  private static void requireWithin(String what, int value, int least, int most) {
    if (value < least || value > most) {
      throw new IllegalArgumentException(
          "%s must be from %s to %s, but is %s".formatted(what, least, most, value));
    }
  }

  /** Applies SHA-256 over and over. Now and then, {@code hashed} is told how many more times. */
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
