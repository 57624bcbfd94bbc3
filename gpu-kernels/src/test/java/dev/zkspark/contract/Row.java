package dev.zkspark.contract;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import java.math.BigInteger;
import java.util.Arrays;

/** A point and a scalar as a back end receives them, valid or not. */
record Row(PointLayout pointLayout, byte[] point, ScalarLayout scalarLayout, byte[] scalar) {
  /** A point with the scalar one. */
  static Row of(PointLayout layout, byte[] point) {
    return new Row(
        layout,
        point,
        ScalarLayout.BIG_ENDIAN,
        Encodings.storedScalar(ScalarLayout.BIG_ENDIAN, BigInteger.ONE));
  }

  static Row of(Affine point) {
    return of(PointLayout.UNCOMPRESSED, Encodings.point(PointLayout.UNCOMPRESSED, point));
  }

  Row withStoredScalar(ScalarLayout layout, BigInteger number) {
    return new Row(pointLayout, point, layout, Encodings.storedScalar(layout, number));
  }

  /** Fills the slot with ones first: a back end must not read past the value. */
  void stagePoint(EncodedColumn<PointLayout> column) {
    byte[] slot = new byte[column.slotBytes()];
    Arrays.fill(slot, (byte) 0xff);
    column.slots().put(column.size() * slot.length, slot);
    column.add(pointLayout, point);
  }

  void stageScalar(EncodedColumn<ScalarLayout> column) {
    column.add(scalarLayout, scalar);
  }
}
