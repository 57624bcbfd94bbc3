package dev.zkspark.curve;

import dev.zkspark.field.Field;
import java.util.Arrays;

/** A mutable point (x, y). Infinity is (0, 0), which is on no curve. */
public final class Affine {
  public final long[] x;
  public final long[] y;

  /** Infinity. */
  public Affine(Field field) {
    x = field.zero();
    y = field.zero();
  }

  /** Whether both coordinates are zero. */
  public boolean isInfinity() {
    return Field.isZero(y) && Field.isZero(x);
  }

  /** Zeroes both coordinates. */
  public void setInfinity() {
    Arrays.fill(x, 0);
    Arrays.fill(y, 0);
  }

  /** Copies other. */
  public void set(Affine other) {
    Field.copy(x, other.x);
    Field.copy(y, other.y);
  }
}
