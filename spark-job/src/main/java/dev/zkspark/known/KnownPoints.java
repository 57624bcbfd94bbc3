package dev.zkspark.known;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.io.Serializable;

/** Points with known discrete logarithms: point i is (first + i * step) G. */
public record KnownPoints(Group group, Fr first, Fr step) implements Serializable {
  /** The most points to encode in one call. */
  public static final int CHUNK_ROWS = 1 << 15;

  /** Distinct points. First and step are the scalars of rows -1 and -2, which no table has. */
  public static KnownPoints random(Group group, long seed) {
    RandomScalars random = new RandomScalars(group.curve(), seed);
    return new KnownPoints(group, random.element(-1), random.element(-2));
  }

  /** A sequence that repeats this one's first point. */
  public KnownPoints allEqual() {
    return new KnownPoints(group, first, field().zero());
  }

  /** The size of an encoded point. */
  public int bytes() {
    return PointLayout.UNCOMPRESSED.bytes(group);
  }

  /** The points from {@code position} on, uncompressed. */
  public byte[] encode(Backend backend, long position, int count) {
    byte[] encoded = new byte[count * bytes()];
    backend.progression(times(logarithm(position)), times(step), encoded);
    return encoded;
  }

  /** The generator times {@code logarithm}. */
  public Point times(Fr logarithm) {
    return Point.generator(group).multiply(logarithm);
  }

  Fr logarithm(long position) {
    return first.add(step.multiply(field().of(position)));
  }

  ScalarField field() {
    return group.curve().scalars();
  }
}
