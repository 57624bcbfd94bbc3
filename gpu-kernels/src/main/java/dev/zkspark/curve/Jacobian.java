package dev.zkspark.curve;

import dev.zkspark.field.Field;
import java.io.Serializable;
import java.util.Arrays;

/** A mutable point (x / z^2, y / z^3), which is infinity when z is 0. */
public final class Jacobian implements Serializable {
  private static final long serialVersionUID = 1L;

  final long[] x;
  final long[] y;
  final long[] z;

  /** Infinity. */
  public Jacobian(Field field) {
    x = field.zero();
    y = field.zero();
    z = field.zero();
  }

  /** Whether z is zero. */
  public boolean isInfinity() {
    return Field.isZero(z);
  }

  /** Zeroes z. */
  public void setInfinity() {
    Arrays.fill(z, 0);
  }

  /** Copies other. */
  public void set(Jacobian other) {
    Field.copy(x, other.x);
    Field.copy(y, other.y);
    Field.copy(z, other.z);
  }
}
