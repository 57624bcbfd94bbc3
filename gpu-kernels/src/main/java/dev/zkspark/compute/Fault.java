package dev.zkspark.compute;

/**
 * Why a back end refuses a row. Where several apply, the first listed is reported. The kernels'
 * codec lists these in the same order.
 */
public enum Fault {
  /** The compression flag contradicts the length, or the flags are no legal combination. */
  ILLEGAL_FLAGS("the point's flag bits do not fit its length and encoding"),
  INFINITY_NOT_ZERO("the point is flagged as infinity, but its other bits are not all zero"),
  PADDING_NOT_ZERO("a coordinate's 16 bytes of padding are not all zero"),
  COORDINATE_OUT_OF_RANGE("a coordinate is not below the field's modulus"),
  /** Includes a compressed x for which there is no y. */
  NOT_ON_CURVE("the point is not on the curve"),
  NOT_IN_SUBGROUP("the point is on the curve, but outside the prime-order subgroup"),
  SCALAR_OUT_OF_RANGE("the scalar is not below the group order r");

  private final String description;

  Fault(String description) {
    this.description = description;
  }

  /** The cause, in words for users. It never shows a value. */
  public String description() {
    return description;
  }

  /** Whether the row's scalar is at fault, rather than its point. */
  public boolean concernsScalar() {
    return this == SCALAR_OUT_OF_RANGE;
  }
}
