package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Tag;

/** Arithmetic progressions of points, from which tables are generated. */
abstract class ProgressionContract {
  private final Backend backend;

  ProgressionContract(Backend backend) {
    this.backend = backend;
  }

  @EachGroup
  void anyLength(Group group) {
    for (int count : new int[] {0, 1, 2, 31, 33, 257}) {
      assertProgression(group, 123_456_789, 987_654_321, count);
    }
  }

  @Tag("large")
  @EachGroup
  void megabytes(Group group) {
    assertProgression(group, -3L * 5000, 3, 12_289);
  }

  @EachGroup
  void throughInfinityAndEqualPoints(Group group) {
    assertProgression(group, 0, 5, 70);
    assertProgression(group, 5, 5, 70);
    assertProgression(group, -5 * 32, 5, 70);
    assertProgression(group, 5 * 69, -5, 70);
  }

  @EachGroup
  void withInfinityAsTheStep(Group group) {
    assertProgression(group, 7, 0, 40);
    assertProgression(group, 0, 0, 40);
  }

  private void assertProgression(Group group, long firstLog, long stepLog, int count) {
    int size = PointLayout.UNCOMPRESSED.bytes(group);
    Affine expected = Multiples.of(group, firstLog);
    Affine step = Multiples.of(group, stepLog);
    byte[] out = new byte[count * size];
    Arrays.fill(out, (byte) 0xff);
    backend.progression(toPoint(expected), toPoint(step), out);
    for (int i = 0; i < count; i++) {
      assertArrayEquals(
          Encodings.point(PointLayout.UNCOMPRESSED, expected),
          Arrays.copyOfRange(out, i * size, (i + 1) * size),
          "point " + i + " of " + count + " from " + firstLog + " by " + stepLog);
      expected = expected.plus(step);
    }
  }

  private static Point toPoint(Affine point) {
    Element z = Element.random(point.x().kind(), new Random(1));
    return Point.fromJacobianUnchecked(point.group(), ByteBuffer.wrap(point.toJacobian(z)), 0);
  }
}
