package dev.zkspark.protocol;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.pairing.Pairing;
import java.io.Serializable;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * A contributor's proof of knowing a secret x (Bowe, Gabizon and Miers,
 * https://eprint.iacr.org/2017/1050): a random S in G1, xS, and xQ. The point Q of G2 is drawn from
 * the transcript, which is a hash of S, xS and the ceremony so far.
 */
public record SecretProof(Point s, Point sx, Point qx) implements Serializable {
  /** Draws S, and proves x. {@code transcript} hashes S and xS. */
  public static SecretProof of(
      Curve curve, Fr x, Sampler sampler, BiFunction<Point, Point, byte[]> transcript) {
    Point s = sampler.point(curve.g1());
    Point sx = s.multiply(x);
    return new SecretProof(s, sx, q(curve, transcript.apply(s, sx)).multiply(x));
  }

  /** Whether xS and xQ have the same x, under this transcript. */
  public boolean holds(byte[] transcript) {
    return haveSameRatio(s, sx, q(s.group().curve(), transcript), qx);
  }

  /** Whether {@code after} is x times {@code before}, in either group, if the proof holds. */
  public boolean leads(Point before, Point after, byte[] transcript) {
    return before.group() == s.group()
        ? haveSameRatio(before, after, q(s.group().curve(), transcript), qx)
        : haveSameRatio(s, sx, before, after);
  }

  /** Whether b = x a in G1 and d = x c in G2, for one x, with no point at infinity. */
  public static boolean haveSameRatio(Point a, Point b, Point c, Point d) {
    return Stream.of(a, b, c, d).noneMatch(Point::isInfinity) && Pairing.areEqual(a, d, b, c);
  }

  private static Point q(Curve curve, byte[] transcript) {
    return Sampler.seeded(transcript).point(curve.g2());
  }
}
