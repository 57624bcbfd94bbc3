package dev.zkspark.curve;

import static dev.zkspark.curve.CurveParameters.element;
import static dev.zkspark.curve.CurveParameters.polynomial;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.ScalarField;
import java.math.BigInteger;
import java.util.List;

/**
 * BLS12-381, from the IETF's draft "Pairing-Friendly Curves", section 4.2.1. The endomorphisms are
 * those of Scott, https://eprint.iacr.org/2021/1130.
 */
final class Bls12381 {
  private static final BigInteger Z = new BigInteger("-d201000000010000", 16);
  private static final BigInteger R = polynomial(Z, 1, 0, -1, 0, 1);

  /** p = (z - 1)^2 r / 3 + z. */
  private static final BaseField FP =
      BaseField.of(polynomial(Z, 1, -2, 1).multiply(R).divide(BigInteger.valueOf(3)).add(Z));

  /** The endomorphism multiplies x by a cube root of 1, and has the eigenvalue -z^2. */
  private static final GroupParameters G1 =
      new GroupParameters(
          element(FP, "4"),
          element(
              FP,
              "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
                  + "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
          element(
              FP,
              "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
                  + "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"),
          polynomial(Z, 1, -2, 1).divide(BigInteger.valueOf(3)),
          new Endomorphism(
              element(
                  FP,
                  "5f19672fdf76ce51ba69c6076a0f77ea"
                      + "ddb3a93be6f89688de17d813620a00022e01fffffffefffe"),
              element(FP, "1"),
              List.of(Z, Z.negate()),
              new ScalarSplit.ByDivision(Z.pow(2).negate(), 2)));

  /** The endomorphism's factors are (1 + u)^((1 - p) / 3) and (1 + u)^((1 - p) / 2). */
  private static final GroupParameters G2 =
      new GroupParameters(
          element(FP, "4", "4"),
          element(
              FP,
              "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                  + "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
              "13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                  + "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
          element(
              FP,
              "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                  + "6d429a695160d12c923ac9cc3baca289e193548608b82801",
              "0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                  + "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"),
          polynomial(Z, 1, -4, 5, 0, -4, 6, -4, -4, 13).divide(BigInteger.valueOf(9)),
          new Endomorphism(
              element(
                  FP,
                  "0",
                  "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                      + "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad"),
              element(
                  FP,
                  "135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
                      + "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2",
                  "6af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                      + "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09"),
              List.of(Z),
              new ScalarSplit.ByDivision(Z, 4)));

  static final CurveParameters PARAMETERS =
      new CurveParameters(Z, FP, new ScalarField(R), 7, 1, StandardEncoding.ZCASH, G1, G2);

  private Bls12381() {}
}
