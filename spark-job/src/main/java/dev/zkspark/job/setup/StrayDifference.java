package dev.zkspark.job.setup;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.field.BaseField;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.Concatenation;
import dev.zkspark.storage.output.Segment;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The last difference that snarkjs hashes when a domain of 2^15 or more is as large as the
 * ceremony. It needs a power that does not exist, and snarkjs subtracts from whatever bytes follow
 * tau_g1 in the file.
 *
 * <p>Those numbers exceed p, so the result depends on each partial reduction. This repeats the
 * steps of wasmcurves' affine addition (mmadd-2007-bl in the Explicit-Formulas Database) on
 * integers modulo Montgomery's R.
 */
final class StrayDifference {
  private final BigInteger p;
  private final int bytes;
  private final BigInteger radix;

  private StrayDifference(BaseField field) {
    p = field.modulus();
    bytes = field.bytes();
    radix = BigInteger.ONE.shiftLeft(bytes * Byte.SIZE);
  }

  /** The point's x and y, big-endian. It does not lie on the curve. */
  static byte[] of(Ptau ptau) {
    Records powers = ptau.powers().tauG1();
    Point subtracted = powers.point(powers.count() / 2);
    return new StrayDifference(ptau.powers().curve().baseField())
        .add(
            bytesAfterPowers(ptau),
            PointEncoder.encode(subtracted.negate(), PointLayout.MONTGOMERY));
  }

  /** snarkjs takes only prepared files, and preparing one puts tau_g2 after tau_g1. */
  private static byte[] bytesAfterPowers(Ptau ptau) {
    Records powers = ptau.powers().tauG1();
    Records next = ptau.powers().tauG2();
    InputFile file = powers.file();
    int width = powers.encoding().bytes();
    List<Segment> following =
        ptau.isPrepared()
            ? List.of(file.segment(powers.end(), Math.min(width, file.length() - powers.end())))
            : List.of(
                Container.sectionHeader(Ptau.FIRST_POWERS + 1, next.end() - next.offset()),
                file.segment(next.offset(), width));
    try (Concatenation in = new Concatenation(following)) {
      return Arrays.copyOf(in.readNBytes(width), width);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private byte[] add(byte[] first, byte[] second) {
    BigInteger x1 = coordinate(first, 0);
    BigInteger y1 = coordinate(first, 1);
    BigInteger h = subtract(coordinate(second, 0), x1);
    BigInteger s = twice(subtract(coordinate(second, 1), y1));
    BigInteger i = twice(twice(multiply(h, h)));
    BigInteger j = multiply(h, i);
    BigInteger v = multiply(x1, i);
    BigInteger x = subtract(subtract(multiply(s, s), j), twice(v));
    BigInteger y = subtract(multiply(subtract(v, x), s), twice(multiply(y1, j)));

    BigInteger plain = radix.modInverse(p);
    BigInteger z = twice(h).multiply(plain);
    // Unlike modInverse, z^(p - 2) is 0 for z = 0, which gives infinity's (0, 0).
    BigInteger inverse = z.modPow(p.subtract(BigInteger.TWO), p);
    return ArrayUtils.addAll(
        bigEndian(x.multiply(plain).multiply(inverse.pow(2))),
        bigEndian(y.multiply(plain).multiply(inverse.pow(3))));
  }

  private BigInteger subtract(BigInteger a, BigInteger b) {
    return a.subtract(b).add(a.compareTo(b) < 0 ? p : BigInteger.ZERO).mod(radix);
  }

  private BigInteger twice(BigInteger a) {
    return reducedOnce(a.add(a));
  }

  private BigInteger multiply(BigInteger a, BigInteger b) {
    BigInteger product = a.multiply(b);
    BigInteger multiple = product.multiply(p.negate().modInverse(radix)).mod(radix);
    return reducedOnce(product.add(multiple.multiply(p)).divide(radix));
  }

  private BigInteger reducedOnce(BigInteger a) {
    return (a.compareTo(p) < 0 ? a : a.subtract(p)).mod(radix);
  }

  private BigInteger coordinate(byte[] point, int number) {
    byte[] digits = Arrays.copyOfRange(point, number * bytes, (number + 1) * bytes);
    ArrayUtils.reverse(digits);
    return new BigInteger(1, digits);
  }

  private byte[] bigEndian(BigInteger a) {
    // Adding R puts one byte before the number's own, however small it is.
    return Arrays.copyOfRange(a.mod(p).add(radix).toByteArray(), 1, 1 + bytes);
  }
}
