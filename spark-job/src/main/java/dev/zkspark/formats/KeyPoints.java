package dev.zkspark.formats;

import java.util.ArrayList;
import java.util.List;

/** The single points with which snarkjs's and bellman's proving keys both start. */
final class KeyPoints {
  private static final List<String> KEY_POINTS =
      List.of("alpha_g1", "beta_g1", "beta_g2", "gamma_g2", "delta_g1", "delta_g2");

  private KeyPoints() {}

  /** A key's six points, end to end from {@code offset}. None is infinity, as no secret is 0. */
  static List<Records> locate(InputFile file, long offset, Encoding g1, Encoding g2) {
    List<Records> points = new ArrayList<>();
    long next = offset;
    for (String name : KEY_POINTS) {
      Records point = new Records(file, name, next, 1, isInG2(name) ? g2 : g1).withoutInfinity();
      points.add(point);
      next = point.end();
    }
    return points;
  }

  static boolean isInG2(String name) {
    return name.endsWith("_g2");
  }
}
