package dev.zkspark.api;

/** What is checked of every point. */
public enum PointCheck {
  /** That it is on the curve and in the prime-order subgroup. */
  SUBGROUP,
  /** Only that it is on the curve. A point outside the subgroup makes the result unspecified. */
  CURVE
}
