package dev.zkspark.contract;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.List;

/** Lets the contract reach the field and curve operations beneath a back end, one for each row. */
public interface ArithmeticProbe {
  /**
   * A row holds four operands a, b, c and d, whichever of them {@code op} uses, and gives one
   * element. Elements are fully reduced little-endian Montgomery limbs, c0 before c1.
   */
  List<byte[]> field(FieldKind kind, FieldOp op, List<byte[]> rows);

  /**
   * A row holds two Jacobian points P and Q with any Z, and gives one. Each is laid out as by
   * {@link Point#toJacobian}.
   */
  List<byte[]> curve(Group group, CurveOp op, List<byte[]> rows);
}
