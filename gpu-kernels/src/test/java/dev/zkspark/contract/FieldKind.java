package dev.zkspark.contract;

/** The fields of BLS12-381. The probe's kernels list them in the same order. */
public enum FieldKind {
  FP(48),
  FP2(96),
  FR(32);

  private final int bytes;

  FieldKind(int bytes) {
    this.bytes = bytes;
  }

  /** The size of one element. */
  public int bytes() {
    return bytes;
  }
}
