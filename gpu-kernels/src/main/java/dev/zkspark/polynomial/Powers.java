package dev.zkspark.polynomial;

import java.io.Serializable;

/** A setup's points tau^i G1, already checked. */
public final class Powers implements Serializable {
  private static final long serialVersionUID = 1L;

  final PointList points;

  /** Takes over {@code points}: uncompressed Zcash, end to end, from tau^0. */
  public Powers(byte[] points) {
    this.points = new PointList(points);
  }

  /** How many there are. */
  public int size() {
    return points.size();
  }
}
