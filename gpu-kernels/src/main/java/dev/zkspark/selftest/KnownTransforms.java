package dev.zkspark.selftest;

import static dev.zkspark.selftest.SelfTest.X;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Transforms of the powers of X, which are geometric series. */
final class KnownTransforms {
  /** Two passes on a GPU. */
  private static final int LOG_SCALARS = 11;

  private static final int LOG_POINTS = 3;
  private static final Fr FACTOR = Fr.of(5);

  private KnownTransforms() {}

  static boolean ofScalars(Backend backend) {
    try (FftSession session = backend.openFft(new FftSpec(null, false, 1 << LOG_SCALARS))) {
      return check(
          session,
          session.scalars(),
          ScalarLayout.BIG_ENDIAN,
          LOG_SCALARS,
          Fr::toBigEndian,
          Group.G1);
    }
  }

  static boolean ofPoints(Backend backend, Group group) {
    FftSpec spec = new FftSpec(PointSpec.of(group, true), false, 1 << LOG_POINTS);
    try (FftSession session = backend.openFft(spec)) {
      Function<Fr, byte[]> encode = log -> Point.generator(group).multiply(log).toUncompressed();
      return check(
          session, session.points(), PointLayout.ZCASH_UNCOMPRESSED, LOG_POINTS, encode, group);
    }
  }

  private static <L extends Enum<L>> boolean check(
      FftSession session,
      EncodedColumn<L> column,
      L layout,
      int logSize,
      Function<Fr, byte[]> encode,
      Group sumGroup) {
    int size = 1 << logSize;
    for (int j = 0; j < size; j++) {
      session.positions().put(j, j);
      column.add(layout, encode.apply(X.pow(j)));
    }
    session.submit();
    Fr root = Fr.rootOfUnity(7, logSize);
    Scaling after = Scaling.geometric(FACTOR, Fr.ONE);
    session.transform(
        new Transform(logSize, 1, root, Order.NATURAL, Order.NATURAL, Scaling.NONE, after));

    Fr numerator = FACTOR.multiply(Fr.ONE.subtract(X.pow(size)));
    ByteBuffer expected = ByteBuffer.allocate(size * column.slotBytes());
    for (int i = 0; i < size; i++) {
      Fr denominator = Fr.ONE.subtract(X.multiply(root.pow(i)));
      expected.put(encode.apply(numerator.multiply(denominator.inverse())));
    }
    // The outputs add up to n times the first input.
    Weights ones = new Weights(0, logSize, Order.NATURAL, Fr.ONE, Fr.ONE, Fr.ONE, Fr.ZERO, root);
    Point sum = Point.generator(sumGroup).multiply(FACTOR.multiply(Fr.of(size)));
    return session.read(size).equals(expected.flip())
        && session.combination(size, ones).equals(sum);
  }
}
