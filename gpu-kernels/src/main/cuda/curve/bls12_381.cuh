// The groups of BLS12-381, and the tests for membership.
#pragma once

#include "curve/points.cuh"
#include "field/bls12_381.cuh"

namespace zkspark {

// The curve's parameter z is the negative of this.
constexpr uint64_t kParameterMagnitude = 0xd201000000010000;

// Each group has an endomorphism that multiplies by -|z|^kEigenvaluePower on the subgroup, and on
// no other point of the curve (Scott, "A note on group membership tests for G1, G2 and GT on BLS
// pairing-friendly curves", 2021).
struct G1 {
  using Field = Fp;
  static constexpr int kEigenvaluePower = 2;

  static ZK_INLINE Fp b() {
    constexpr Fp four = Fp::fromHex("4");
    return four;
  }

  static ZK_INLINE Xyzz<Fp> endomorphism(const Xyzz<Fp>& point) {
    constexpr Fp cubeRootOfUnity = Fp::fromHex(
        "5f19672fdf76ce51ba69c6076a0f77ea"
        "ddb3a93be6f89688de17d813620a00022e01fffffffefffe");
    return {point.x * cubeRootOfUnity, point.y, point.zz, point.zzz};
  }
};

struct G2 {
  using Field = Fp2;
  static constexpr int kEigenvaluePower = 1;

  static ZK_INLINE Fp2 b() { return {G1::b(), G1::b()}; }

  // Untwist, Frobenius, twist. The factors are (1 + u)^(-(p - 1) / 3) and (1 + u)^(-(p - 1) / 2).
  static ZK_INLINE Xyzz<Fp2> endomorphism(const Xyzz<Fp2>& point) {
    constexpr Fp xImaginary = Fp::fromHex(
        "1a0111ea397fe699ec02408663d4de85aa0d857d89759ad4"
        "897d29650fb85f9b409427eb4f49fffd8bfd00000000aaad");
    constexpr Fp yReal = Fp::fromHex(
        "135203e60180a68ee2e9c448d77a2cd91c3dedd930b1cf60"
        "ef396489f61eb45e304466cf3e67fa0af1ee7b04121bdea2");
    return {point.x.conjugate() * Fp2{Fp::zero(), xImaginary},
            point.y.conjugate() * Fp2{yReal, -yReal}, point.zz.conjugate(), point.zzz.conjugate()};
  }
};

// What y^2 must be.
template <class Group>
ZK_INLINE typename Group::Field curveAt(const typename Group::Field& x) {
  return x.squared() * x + Group::b();
}

// For a point on the curve.
template <class Group>
ZK_INLINE bool isInSubgroup(const Xyzz<typename Group::Field>& point) {
  Xyzz<typename Group::Field> scaled = point;
#pragma unroll 1
  for (int i = 0; i < Group::kEigenvaluePower; i++) scaled = multiple(scaled, kParameterMagnitude);
  return Group::endomorphism(point) == -scaled;
}

}  // namespace zkspark
