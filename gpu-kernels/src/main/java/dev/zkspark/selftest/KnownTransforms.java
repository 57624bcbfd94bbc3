package dev.zkspark.selftest;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.nio.ByteBuffer;
import java.util.function.Function;

/** Transforms of the powers of x, which are geometric series. */
record KnownTransforms(Backend backend, Curve curve, Fr x) {
  /** Two passes on a GPU. */
  private static final int LOG_SCALARS = 11;

  private static final int LOG_POINTS = 3;

  boolean ofScalars() {
    VectorSpec spec = VectorSpec.of(new ScalarSpec(curve, false), 1 << LOG_SCALARS);
    try (VectorSession session = backend.openVectors(spec)) {
      return check(
          session,
          session.scalars(),
          ScalarLayout.BIG_ENDIAN,
          LOG_SCALARS,
          Fr::toBigEndian,
          curve.g1());
    }
  }

  boolean ofPoints(Group group) {
    VectorSpec spec = VectorSpec.of(PointSpec.of(group, true), 1 << LOG_POINTS);
    try (VectorSession session = backend.openVectors(spec)) {
      Function<Fr, byte[]> encode = log -> Point.generator(group).multiply(log).toUncompressed();
      return check(session, session.points(), PointLayout.UNCOMPRESSED, LOG_POINTS, encode, group);
    }
  }

  private <L extends Enum<L>> boolean check(
      VectorSession session,
      EncodedColumn<L> column,
      L layout,
      int logSize,
      Function<Fr, byte[]> encode,
      Group sumGroup) {
    int size = 1 << logSize;
    for (int j = 0; j < size; j++) {
      session.positions().put(j, j);
      column.add(layout, encode.apply(x.pow(j)));
    }
    session.submit();
    Fr root = x.field().rootOfUnity(curve.defaultRoot(), logSize);
    Fr one = x.field().one();
    Fr factor = x.field().of(5);
    Scaling before = Scaling.uniform(one);
    Scaling after = Scaling.uniform(factor);
    session
        .input()
        .transform(new Transform(logSize, 1, root, Order.NATURAL, Order.NATURAL, before, after));

    Fr numerator = factor.multiply(one.subtract(x.pow(size)));
    ByteBuffer expected = ByteBuffer.allocate(size * column.slotBytes());
    for (int i = 0; i < size; i++) {
      Fr denominator = one.subtract(x.multiply(root.pow(i)));
      expected.put(encode.apply(numerator.multiply(denominator.inverse())));
    }
    // The outputs add up to n times the first input.
    Weights ones = new Weights(0, logSize, Order.NATURAL, one, one, one, x.field().zero(), root);
    Point sum = Point.generator(sumGroup).multiply(factor.multiply(x.field().of(size)));
    return session.read(size).equals(expected.flip())
        && session.input().weightedSum(size, ones).equals(sum);
  }
}
