package dev.zkspark.curve;

import dev.zkspark.field.Field;
import java.math.BigInteger;
import java.util.Arrays;

/**
 * What tells G1 from G2, as elements of the group's field. The generators are those of the IETF's
 * draft "Pairing-Friendly Curves", section 4.2.1.
 */
final class CurveConstants {
  /** The magnitude of the curve's parameter z, which is negative, as an unsigned number. */
  static final long MINUS_Z = 0xd201000000010000L;

  private static final CurveConstants G1 =
      new CurveConstants(
          element("4"),
          element(
              "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905"
                  + "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
          element(
              "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6"
                  + "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"),
          // beta, a cube root of 1.
          element(
              "00000000000000005f19672fdf76ce51ba69c6076a0f77ea"
                  + "ddb3a93be6f89688de17d813620a00022e01fffffffefffe"),
          element("1"));

  private static final CurveConstants G2 =
      new CurveConstants(
          element("4", "4"),
          element(
              "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02"
                  + "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8",
              "13e02b6052719f607dacd3a088274f65596bd0d09920b61a"
                  + "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
          element(
              "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7"
                  + "6d429a695160d12c923ac9cc3baca289e193548608b82801",
              "0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af"
                  + "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be"),
          // (1 + u)^((1 - p) / 3) and (1 + u)^((1 - p) / 2).
          element(
              "0",
              "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
                  + "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad"),
          element(
              "135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
                  + "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2",
              "06af0e0437ff400b6831e36d6bd17ffe48395dabc2d3435e"
                  + "77f76e17009241c5ee67992f72ec05f4c81084fbede3cc09"));

  /** The b of y^2 = x^3 + b. */
  final long[] b;

  final long[] generatorX;
  final long[] generatorY;

  // The endomorphism multiplies x^p and y^p by these.
  final long[] endomorphismX;
  final long[] endomorphismY;

  private CurveConstants(
      long[] b, long[] generatorX, long[] generatorY, long[] endomorphismX, long[] endomorphismY) {
    this.b = b;
    this.generatorX = generatorX;
    this.generatorY = generatorY;
    this.endomorphismX = endomorphismX;
    this.endomorphismY = endomorphismY;
  }

  static CurveConstants of(Group group) {
    return group == Group.G1 ? G1 : G2;
  }

  /** The element with these hexadecimal coefficients, lowest first. */
  private static long[] element(String... coefficients) {
    return Field.constant(
        Arrays.stream(coefficients).map(hex -> new BigInteger(hex, 16)).toArray(BigInteger[]::new));
  }
}
