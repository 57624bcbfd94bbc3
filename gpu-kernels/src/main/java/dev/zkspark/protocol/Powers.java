package dev.zkspark.protocol;

import dev.zkspark.curve.Curve;
import java.io.Serializable;

/** A setup's points tau^i G1, already checked. */
public final class Powers implements Serializable {
  private static final long serialVersionUID = 2L;

  final PointList points;

  /** Takes over {@code points}: uncompressed, end to end, from tau^0. */
  public Powers(Curve curve, byte[] points) {
    this.points = new PointList(curve.g1(), points);
  }

  /** How many there are. */
  public int size() {
    return points.size();
  }
}
