package dev.zkspark.curve;

/** The two prime-order groups of BLS12-381. */
public enum Group {
  /** On y^2 = x^3 + 4 over Fp. */
  G1(1),
  /** On y^2 = x^3 + 4(1 + u) over Fp2. */
  G2(2);

  private static final int FP_BYTES = 48;

  private final int degree;

  Group(int degree) {
    this.degree = degree;
  }

  /** The number of Fp elements in a coordinate. */
  public int degree() {
    return degree;
  }

  /** The size of one coordinate, which is also that of a compressed point. */
  public int coordinateBytes() {
    return degree * FP_BYTES;
  }
}
