package dev.zkspark.formats;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.spark.BadInputException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/**
 * Reads the fields of one contribution's record in turn, and names it in errors.
 *
 * @param number of the contribution, from 1
 */
record ContributionReader(InputFile file, Curve curve, int number, ByteBuffer bytes) {
  byte[] take(int count) {
    if (count < 0 || count > bytes.remaining()) {
      throw new BufferUnderflowException();
    }
    byte[] taken = new byte[count];
    bytes.get(taken);
    return taken;
  }

  /** The next point, which must lie in its group. No secret is zero, so none is infinity. */
  Point point(Group group, String name) {
    byte[] encoded = take(PointLayout.MONTGOMERY.bytes(group));
    try {
      Point point = PointDecoder.checked(group, PointLayout.MONTGOMERY, encoded);
      require(!point.isInfinity(), "has infinity for " + name);
      return point;
    } catch (BadRowException bad) {
      throw damage("has a bad " + name + ": " + bad.fault().description());
    }
  }

  void require(boolean condition, String otherwise) {
    if (!condition) {
      throw damage(otherwise);
    }
  }

  BadInputException damage(String symptom) {
    return file.refusal("the file is damaged: contribution " + number + " " + symptom);
  }
}
