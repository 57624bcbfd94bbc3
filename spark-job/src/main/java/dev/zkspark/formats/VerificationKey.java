package dev.zkspark.formats;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.protocol.Groth16Key;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * What a verification_key.json holds. Every point has been checked to lie in its group.
 *
 * @param ic a point for the constant 1, and one for each public signal
 */
public record VerificationKey(Groth16Key points, List<Point> ic) {
  /** The most public signals. The driver holds a point and a scalar for each. */
  public static final int MAX_SIGNALS = 1 << 18;

  static final String TOO_MANY_SIGNALS =
      "it is for more than " + MAX_SIGNALS + " public signals, which is the limit";

  /** Reads a verification_key.json, or the few parts of a .zkey that it is made from. */
  public static VerificationKey read(InputFile file) {
    boolean zkey =
        Signature.refuseOthersAdvising(
                file,
                "a verification key",
                "a .zkey serves, and so does its verification_key.json",
                Signature.ZKEY,
                Signature.TEXT,
                Signature.UTF_16)
            .filter(Signature.ZKEY::equals)
            .isPresent();
    return zkey ? of(Zkey.read(file)) : SnarkjsDocument.read(file).key();
  }

  private static VerificationKey of(Zkey zkey) {
    Records list = zkey.list(Zkey.PointList.IC);
    if (zkey.publics() > MAX_SIGNALS) {
      throw list.file().refusal(TOO_MANY_SIGNALS);
    }
    ByteBuffer stored = list.file().read(list.offset(), (int) (list.end() - list.offset()));
    byte[] point = new byte[list.encoding().bytes()];
    List<Point> ic = new ArrayList<>();
    while (stored.hasRemaining()) {
      stored.get(point);
      try {
        ic.add(PointDecoder.checked(zkey.curve().g1(), PointLayout.MONTGOMERY, point));
      } catch (BadRowException e) {
        throw list.blame(ic.size(), e.fault());
      }
    }
    return new VerificationKey(zkey.verifyingKey(), ic);
  }

  /** The curve of the points. */
  public Curve curve() {
    return points.alpha().group().curve();
  }

  /** The number of public signals. */
  public int publics() {
    return ic.size() - 1;
  }
}
