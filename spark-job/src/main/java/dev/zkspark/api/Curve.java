package dev.zkspark.api;

/**
 * The pairing-friendly curves that jobs compute on.
 *
 * @see ZkSpark#withCurve
 */
public enum Curve {
  /** The curve of Ethereum's blobs and signatures, Zcash and Filecoin. */
  BLS12_381,
  /** The curve of Ethereum's first precompiles, and circom's default. snarkjs calls it bn128. */
  BN254;

  /**
   * The curve called {@code bls12-381}, {@code bls12_381} or {@code bls12381}; or {@code bn254},
   * {@code bn128} or {@code alt_bn128}; in any letter case.
   *
   * @throws IllegalArgumentException for any other name
   */
  public static Curve named(String name) {
    return dev.zkspark.curve.Curve.named(name)
        .map(Internals::toPublic)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "expected bls12-381 or bn254, but was '" + name + "'"));
  }

  /** The name in results and in tables: {@code bls12-381} or {@code bn254}. */
  @Override
  public String toString() {
    return Internals.of(this).toString();
  }
}
