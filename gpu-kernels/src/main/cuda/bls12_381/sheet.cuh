// The parameters of BLS12-381. curve/parameters.cuh says what each one means.
#pragma once

#include "curve/parameters.cuh"

namespace zkspark {

// The curve's parameter z is negative. r = z^4 - z^2 + 1.
constexpr uint64_t kMinusZ = 0xd201000000010000;

struct BasePrime {
  static constexpr int kLimbs = 12;
  static constexpr int kTwoAdicity = 1;
  static constexpr bool kInlinesProducts = false;

  static ZK_CONSTEXPR Limbs<kLimbs> modulus() {
    return constants::fromHex<kLimbs>(
        "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf"
        "6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab");
  }
};

struct ScalarPrime {
  static constexpr int kLimbs = 8;
  static constexpr int kTwoAdicity = 32;
  static constexpr bool kInlinesProducts = true;

  static ZK_CONSTEXPR Limbs<kLimbs> modulus() {
    return constants::fromHex<kLimbs>(
        "73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001");
  }

  // 7^((r - 1) / 2^32).
  static ZK_CONSTEXPR Limbs<kLimbs> rootOfUnity() {
    return constants::fromHex<kLimbs>(
        "16a2a19edfe81f20d09b681922c813b4b63683508c2280b93829971f439f0d2b");
  }
};

using Fp = PrimeField<BasePrime>;
using Fp2 = QuadraticField<Fp>;
using Fr = PrimeField<ScalarPrime>;

// The standard encoding is Zcash's.
constexpr PointFlags kUncompressedFlags{0xe0, 0x00, 0x00, 0x40};
constexpr PointFlags kCompressedFlags{0xe0, 0x80, 0xa0, 0xc0};

// Later versions of arkworks use Zcash's encoding on this curve, so "arkworks" means version 0.3.
constexpr bool kWritesArkworks03 = true;

// In both groups, the endomorphism multiplies by lambda no other point of the curve (Scott, "A note
// on group membership tests for G1, G2 and GT on BLS pairing-friendly curves", 2021).
struct G1 {
  using Field = Fp;
  static constexpr int kResidentBlocks = 3;
  static constexpr int kPairBlocks = 4;

  static ZK_INLINE Fp b() {
    constexpr Fp four = Fp::fromHex("4");
    return four;
  }

  // lambda = -z^2.
  static ZK_INLINE Xyzz<Fp> endomorphism(const Xyzz<Fp>& point) {
    constexpr Fp cubeRootOfUnity = Fp::fromHex(
        "5f19672fdf76ce51ba69c6076a0f77ea"
        "ddb3a93be6f89688de17d813620a00022e01fffffffefffe");
    return {point.x * cubeRootOfUnity, point.y, point.zz, point.zzz};
  }

  static ZK_CONSTEXPR Lattice<2> lattice() {
    constexpr Wide z = -Wide{kMinusZ};
    return {{{z * z, 1}, {1, 1 - z * z}},
            {constants::fromHex<8>("ac45a4010001a40200000000ffffffff"), {1}},
            128};
  }

  static ZK_INLINE bool contains(const Xyzz<Fp>& point) {
    return endomorphism(point) == -multiple(multiple(point, kMinusZ), kMinusZ);
  }
};

struct G2 {
  using Field = Fp2;
  static constexpr int kResidentBlocks = 2;
  static constexpr int kPairBlocks = 2;

  static ZK_INLINE Fp2 b() { return {G1::b(), G1::b()}; }

  // psi: untwist, Frobenius, twist. lambda = z. The factors are (1 + u)^(-(p - 1) / 3) and
  // (1 + u)^(-(p - 1) / 2).
  static ZK_INLINE Xyzz<Fp2> endomorphism(const Xyzz<Fp2>& point) {
    constexpr Fp xImaginary = Fp::fromHex(
        "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
        "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad");
    constexpr Fp yReal = Fp::fromHex(
        "135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
        "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2");
    return point.frobenius({Fp::zero(), xImaginary}, {yReal, -yReal});
  }

  static ZK_CONSTEXPR Lattice<4> lattice() {
    constexpr Wide z = -Wide{kMinusZ}, one = 1;
    return {{{-z, 1, 0, 0}, {0, z, -one, 0}, {0, 0, -z, 1}, {1, 0, -one, z}},
            {constants::fromHex<8>("8d51ccce760304d0ec0300027602ffff2dffffffffff0000"),
             constants::fromHex<8>("ac45a4010001a40200000000ffffffff"),
             constants::fromHex<8>("d201000000010000"),
             {1}},
            64};
  }

  static ZK_INLINE bool contains(const Xyzz<Fp2>& point) {
    return endomorphism(point) == -multiple(point, kMinusZ);
  }
};

}  // namespace zkspark
