package dev.zkspark.curve;

import static dev.zkspark.curve.CurveParameters.element;
import static dev.zkspark.curve.CurveParameters.polynomial;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.ScalarField;
import java.math.BigInteger;
import java.util.List;

/**
 * BN254: the curve of Barreto and Naehrig (https://eprint.iacr.org/2005/133) that EIP-196 and
 * EIP-197 fix, with their generators.
 */
final class Bn254 {
  private static final BigInteger Z = new BigInteger("44e992b44a6909f1", 16);
  private static final BigInteger R = polynomial(Z, 36, 36, 18, 6, 1);
  private static final BaseField FP = BaseField.of(polynomial(Z, 36, 36, 24, 6, 1));

  /** The endomorphism multiplies x by 18 z^3 + 18 z^2 + 9 z + 1, which is a cube root of 1. */
  private static final GroupParameters G1 =
      new GroupParameters(
          element(FP, "3"),
          element(FP, "1"),
          element(FP, "2"),
          BigInteger.ONE,
          new Endomorphism(
              element(FP, "59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe"),
              element(FP, "1"),
              List.of(polynomial(Z, 36, 18, 6, 1)),
              new ScalarSplit.ByLattice(
                  polynomial(Z, 2, 1),
                  polynomial(Z, -6, -2, 0),
                  polynomial(Z, 6, 4, 1),
                  polynomial(Z, 2, 1),
                  R)));

  /** The eigenvalue of G2's endomorphism: p modulo r. */
  private static final BigInteger SIX_Z_SQUARED = polynomial(Z, 6, 0, 0);

  /**
   * b is 3 / (9 + u). The endomorphism's factors are (9 + u)^((p - 1) / 3) and (9 + u)^((p - 1) /
   * 2).
   */
  private static final GroupParameters G2 =
      new GroupParameters(
          element(
              FP,
              "2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5",
              "9713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"),
          element(
              FP,
              "1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed",
              "198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"),
          element(
              FP,
              "12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa",
              "090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"),
          polynomial(Z, 36, 36, 30, 6, 1),
          new Endomorphism(
              element(
                  FP,
                  "2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d",
                  "16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2"),
              element(
                  FP,
                  "63cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a",
                  "7c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3"),
              List.of(SIX_Z_SQUARED),
              new ScalarSplit.ByDivision(SIX_Z_SQUARED, 2)));

  static final CurveParameters PARAMETERS =
      new CurveParameters(Z, FP, new ScalarField(R), 5, 9, StandardEncoding.GNARK, G1, G2);

  private Bn254() {}
}
