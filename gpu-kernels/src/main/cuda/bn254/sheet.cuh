// The parameters of BN254. curve/parameters.cuh says what each one means.
#pragma once

#include "curve/parameters.cuh"

namespace zkspark {

// The curve's parameter. p = 36 z^4 + 36 z^3 + 24 z^2 + 6 z + 1, and r = p - 6 z^2.
constexpr uint64_t kZ = 0x44e992b44a6909f1;

struct BasePrime {
  static constexpr int kLimbs = 8;
  static constexpr int kTwoAdicity = 1;
  static constexpr bool kInlinesProducts = false;

  static ZK_CONSTEXPR Limbs<kLimbs> modulus() {
    return constants::fromHex<kLimbs>(
        "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
  }
};

struct ScalarPrime {
  static constexpr int kLimbs = 8;
  static constexpr int kTwoAdicity = 28;
  static constexpr bool kInlinesProducts = true;

  static ZK_CONSTEXPR Limbs<kLimbs> modulus() {
    return constants::fromHex<kLimbs>(
        "30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
  }

  // 5^((r - 1) / 2^28).
  static ZK_CONSTEXPR Limbs<kLimbs> rootOfUnity() {
    return constants::fromHex<kLimbs>(
        "2a3c09f0a58a7e8500e0a7eb8ef62abc402d111e41112ed49bd61b6e725b19f0");
  }
};

using Fp = PrimeField<BasePrime>;
using Fp2 = QuadraticField<Fp>;
using Fr = PrimeField<ScalarPrime>;

// The standard encoding is gnark's. Uncompressed, it is that of EIP-196 and EIP-197.
constexpr PointFlags kUncompressedFlags{0xc0, 0x00, 0x00, 0x00};
constexpr PointFlags kCompressedFlags{0xc0, 0x80, 0xc0, 0x40};

constexpr bool kWritesArkworks03 = false;

struct G1 {
  using Field = Fp;
  static constexpr int kResidentBlocks = 4;
  static constexpr int kPairBlocks = 5;

  static ZK_INLINE Fp b() {
    constexpr Fp three = Fp::fromHex("3");
    return three;
  }

  // lambda = 36 z^3 + 18 z^2 + 6 z + 1. The factor is 18 z^3 + 18 z^2 + 9 z + 1.
  static ZK_INLINE Xyzz<Fp> endomorphism(const Xyzz<Fp>& point) {
    constexpr Fp cubeRootOfUnity = Fp::fromHex("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe");
    return {point.x * cubeRootOfUnity, point.y, point.zz, point.zzz};
  }

  static ZK_CONSTEXPR Lattice<2> lattice() {
    constexpr Wide z = kZ;
    return {{{2 * z + 1, -(6 * z * z + 2 * z)}, {6 * z * z + 4 * z + 1, 2 * z + 1}},
            {constants::fromHex<8>("89d3256894d213e3"),
             constants::fromHex<8>("6f4d8248eeb859fc8211bbeb7d4f1128")},
            127};
  }

  // The curve has exactly r points.
  static ZK_INLINE bool contains(const Xyzz<Fp>&) { return true; }
};

struct G2 {
  using Field = Fp2;
  static constexpr int kResidentBlocks = 2;
  static constexpr int kPairBlocks = 3;

  // 3 / (9 + u).
  static ZK_INLINE Fp2 b() {
    constexpr Fp2 value{
        Fp::fromHex("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5"),
        Fp::fromHex("009713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2")};
    return value;
  }

  // psi: untwist, Frobenius, twist. lambda = 6 z^2. The factors are (9 + u)^((p - 1) / 3) and
  // (9 + u)^((p - 1) / 2).
  static ZK_INLINE Xyzz<Fp2> endomorphism(const Xyzz<Fp2>& point) {
    constexpr Fp2 xFactor{
        Fp::fromHex("2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d"),
        Fp::fromHex("16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2")};
    constexpr Fp2 yFactor{
        Fp::fromHex("063cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a"),
        Fp::fromHex("07c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3")};
    return point.frobenius(xFactor, yFactor);
  }

  // From Galbraith and Scott, "Exponentiation in pairing-friendly groups using homomorphisms",
  // 2008.
  static ZK_CONSTEXPR Lattice<4> lattice() {
    constexpr Wide z = kZ;
    return {{{z + 1, z, z, -(2 * z)},
             {2 * z + 1, -z, -z - 1, -z},
             {2 * z, 2 * z + 1, 2 * z + 1, 2 * z + 1},
             {1 - z, -(4 * z + 2), 2 * z - 1, 1 - z}},
            {constants::fromHex<8>("2519d6184f92c8aa217c3f9dd764c796"),
             constants::fromHex<8>("3bec47df15e307c843c3411b296cac363c3342eeeb9f7ac5"),
             constants::fromHex<8>("1df623ef8af183e421e1a08d94b6561b408e6ad19b04425b"),
             constants::fromHex<8>("2519d6184f92c8a997a91a354292b3b3")},
            66};
  }

  // Whether (z + 1) P + psi(z P) + psi^2(z P) = psi^3(2 z P), which needs one multiplication by z
  // (Dai, Lin, Zhao and Zhou, "Fast subgroup membership testings for G1, G2 and GT on
  // pairing-friendly curves", 2022).
  static ZK_INLINE bool contains(const Xyzz<Fp2>& point) {
    Xyzz<Fp2> sum = point, term = multiple(point, kZ);
#pragma unroll 1
    for (int power = 0; power < 3; power++) {
      addInto(sum, term);
      term = endomorphism(term);
    }
    addInto(term, term);
    return sum == term;
  }
};

}  // namespace zkspark
