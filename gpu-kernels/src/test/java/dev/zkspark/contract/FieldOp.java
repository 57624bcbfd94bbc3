package dev.zkspark.contract;

/**
 * Operations on operands a, b, c and d. Predicates give the field's one or zero. The probe's
 * kernels list them in the same order.
 */
public enum FieldOp {
  ADD,
  SUBTRACT,
  NEGATE,
  TWICE,
  THRICE,
  MULTIPLY,
  SQUARE,
  /** Gives ab + cd. */
  SUM_OF_PRODUCTS,
  /** Gives ab - cd. */
  DIFFERENCE_OF_PRODUCTS,
  /** Raises a to the raw limbs of b, or of b.c0 in Fp2. */
  POWER,
  /** Zero gives zero. */
  INVERSE,
  /** Either root, or zero if there is none. */
  SQUARE_ROOT,
  TO_MONTGOMERY,
  FROM_MONTGOMERY,
  IS_ZERO,
  EQUALS,
  /** Whether a exceeds -a, as plain numbers. In Fp2, c1 decides unless it is zero. */
  IS_LARGER_HALF
}
