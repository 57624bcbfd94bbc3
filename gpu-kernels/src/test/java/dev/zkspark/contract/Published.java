package dev.zkspark.contract;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.List;

/**
 * A curve's constants, as its authors publish them. The reference takes none from the product.
 *
 * @param z the parameter of the curve's family, of which p and r are polynomials
 * @param twoAdicity the exponent of the largest power of two that divides r - 1
 * @param generators G1's x and y, then G2's x.c0, x.c1, y.c0 and y.c1
 */
public record Published(
    BigInteger z, BigInteger p, BigInteger r, int twoAdicity, List<BigInteger> generators) {
  private static final Published BLS12_381 =
      new Published(
          hex("-d201000000010000"),
          hex(
              "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf",
              "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab"),
          hex("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001"),
          32,
          List.of(
              hex(
                  "17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905",
                  "a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bb"),
              hex(
                  "08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af6",
                  "00db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1"),
              hex(
                  "024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02",
                  "b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8"),
              hex(
                  "13e02b6052719f607dacd3a088274f65596bd0d09920b61a",
                  "b5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7e"),
              hex(
                  "0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a7",
                  "6d429a695160d12c923ac9cc3baca289e193548608b82801"),
              hex(
                  "0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af",
                  "267492ab572e99ab3f370d275cec1da1aaa9075ff05f79be")));

  /** The curve of EIP-196 and EIP-197. */
  private static final Published BN254 =
      new Published(
          hex("44e992b44a6909f1"),
          hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47"),
          hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001"),
          28,
          List.of(
              BigInteger.ONE,
              BigInteger.TWO,
              hex("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
              hex("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2"),
              hex("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
              hex("090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b")));

  public static Published of(Curve curve) {
    return switch (curve) {
      case BLS12_381 -> BLS12_381;
      case BN254 -> BN254;
    };
  }

  /** The size of an element of Fp. */
  public int fpBytes() {
    return (p.bitLength() + Byte.SIZE - 1) / Byte.SIZE;
  }

  /** A cube root of one modulo r: the GLV eigenvalue. A multiple by it keeps a point's y. */
  public BigInteger lambda() {
    return this == BN254 ? atZ(36, 18, 6, 1) : atZ(1, 0, -1);
  }

  /** The number of points on the group's curve, over r. BLS12-381's are from RFC 9380, 8.8. */
  static BigInteger cofactor(Group group) {
    return switch (group) {
      case BLS12_381_G1 -> BLS12_381.atZ(1, -2, 1).divide(BigInteger.valueOf(3));
      case BLS12_381_G2 ->
          BLS12_381.atZ(1, -4, 5, 0, -4, 6, -4, -4, 13).divide(BigInteger.valueOf(9));
      case BN254_G1 -> BigInteger.ONE;
      case BN254_G2 -> BN254.p.shiftLeft(1).subtract(BN254.r);
    };
  }

  /** The polynomial with these coefficients, highest first, at z. */
  BigInteger atZ(int... coefficients) {
    BigInteger value = BigInteger.ZERO;
    for (int coefficient : coefficients) {
      value = value.multiply(z).add(BigInteger.valueOf(coefficient));
    }
    return value;
  }

  private static BigInteger hex(String... parts) {
    return new BigInteger(String.join("", parts), 16);
  }
}
