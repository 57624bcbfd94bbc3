// Multiplies a point of the subgroup by a full scalar, by the method of Gallant, Lambert and
// Vanstone.
//
// The endomorphism multiplies by -B, with B = z^2 in G1 and |z| in G2. Since r < z^4, a scalar has
// two or four digits in base B, which share their doublings.
#pragma once

#include "curve/bls12_381.cuh"

namespace zkspark {

template <class Group>
class SplitScalar {
 public:
  static constexpr int kParts = 4 / Group::kEigenvaluePower;
  static constexpr int kWindowBits = 4;
  // One more than the bits need, for the carry of signed digits.
  static constexpr int kWindows = 64 * Group::kEigenvaluePower / kWindowBits + 1;

  ZK_INLINE explicit SplitScalar(Fr::Integer scalar) {
#pragma unroll 1
    for (Wide& part : parts_) {
      part = divide(scalar);
      if (Group::kEigenvaluePower == 2) part += Wide{divide(scalar)} * kParameterMagnitude;
    }
  }

  // Booth's digit, from -8 to 8.
  ZK_INLINE int digit(int part, int window) const {
    int start = window * kWindowBits;
    Wide shifted = window == 0 ? parts_[part] << 1 : parts_[part] >> (start - 1);
    uint32_t field = static_cast<uint32_t>(shifted);
    return (static_cast<int>(field << (31 - kWindowBits)) >> (32 - kWindowBits)) + (field & 1);
  }

 private:
  using Wide = unsigned __int128;

  // Divides by |z| in place, and gives the remainder.
  static ZK_INLINE uint64_t divide(Fr::Integer& value) {
    Wide remainder = 0;
#pragma unroll 1
    for (int i = Fr::kLimbs - 1; i >= 0; i--) {
      remainder = remainder << 32 | value[i];
      value[i] = static_cast<uint32_t>(remainder / kParameterMagnitude);
      remainder -= Wide{value[i]} * kParameterMagnitude;
    }
    return static_cast<uint64_t>(remainder);
  }

  Wide parts_[kParts];
};

// Every thread of a warp takes the same steps, whatever its factor, unless that is one.
template <class Group, class Field = typename Group::Field>
__device__ __noinline__ void scale(Xyzz<Field>& point, Fr factor) {
  using Split = SplitScalar<Group>;
  if (factor == Fr::one() || point.isInfinity()) return;
  Split split(factor.toInteger());

  Xyzz<Field> multiples[1 << (Split::kWindowBits - 1)];
#pragma unroll 1
  for (int i = 0; i < 1 << (Split::kWindowBits - 1); i++) {
    multiples[i] = point;
    if (i > 0) addInto(multiples[i], multiples[i - 1]);
  }

  Xyzz<Field> sum = Xyzz<Field>::infinity();
#pragma unroll 1
  for (int window = Split::kWindows - 1; window >= 0; window--) {
    doubleRepeatedly(sum, Split::kWindowBits);
#pragma unroll 1
    for (int part = 0; part < Split::kParts; part++) {
      int digit = split.digit(part, window);
      if (digit == 0) continue;
      Xyzz<Field> term = multiples[abs(digit) - 1];
#pragma unroll 1
      for (int i = 0; i < part; i++) term = Group::endomorphism(term);
      term.y = select((digit < 0) != (part % 2 == 1), -term.y, term.y);
      addInto(sum, term);
    }
  }
  point = sum;
}

}  // namespace zkspark
