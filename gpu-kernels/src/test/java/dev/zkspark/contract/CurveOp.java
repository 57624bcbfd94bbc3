package dev.zkspark.contract;

/**
 * Operations on points P and Q. A predicate's result is all zero, but for a first byte of 1 when it
 * holds. The probe's kernels list them in the same order.
 */
public enum CurveOp {
  DOUBLE,
  ADD,
  /** Makes Q affine first. */
  ADD_MIXED,
  NEGATE,
  /** The result has Z = 1, or is infinity. */
  TO_AFFINE,
  EQUALS,
  IS_ON_CURVE,
  /** P is on the curve. */
  IS_IN_SUBGROUP
}
