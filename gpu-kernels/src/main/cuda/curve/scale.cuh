// Multiplies a point of the group by a full scalar, by the GLV method (Gallant, Lambert and
// Vanstone, "Faster point multiplication on elliptic curves with efficient endomorphisms", 2001).
//
// The group's endomorphism multiplies by lambda. A scalar is written as k0 + k1 lambda + ..., with
// two short parts in G1 and four in G2, and the parts share their doublings.
#pragma once

#include "sheet.cuh"

namespace zkspark {

template <class Group>
class SplitScalar {
 public:
  static constexpr int kParts = decltype(Group::lattice())::kDimension;
  static constexpr int kWindowBits = 4;
  static constexpr int kWindows = (Group::lattice().partBits + kWindowBits - 1) / kWindowBits;

  // The parts are (k, 0, ..., 0) minus a nearby vector of the lattice, which Babai's rounding
  // finds. In the lattice's basis, k has the coordinates k weights[i] / r. Rounding one leaves e /
  // r, where e is k weights[i] modulo r, centred on zero. The parts are short integers, so the
  // division by r is exact, and can be done modulo 2^128.
  ZK_INLINE explicit SplitScalar(const Fr& k) {
    constexpr auto lattice = Group::lattice();
    constexpr Fr::Integer half = Fr::modulus() >> 1;
    constexpr Wide r = lowBits(Fr::modulus()), inverseOfR = constants::wrappingInverse(r);
#pragma unroll 1
    for (int i = 0; i < kParts; i++) {
      // k is in Montgomery form and the weight is not, so their product is a plain integer.
      Fr::Integer e = (k * Fr{lattice.weights[i]}).limbs;
      Wide remainder = (lowBits(e) - (half < e ? r : 0)) * inverseOfR;
#pragma unroll
      for (int part = 0; part < kParts; part++) parts_[part] += remainder * lattice.basis[i][part];
    }
  }

  // Booth's signed digit, from -8 to 8: see msm/digits.cuh. It suits two's complement as it is.
  ZK_INLINE int digit(int part, int window) const {
    int start = window * kWindowBits;
    Wide shifted = window == 0 ? parts_[part] << 1 : parts_[part] >> (start - 1);
    uint32_t field = static_cast<uint32_t>(shifted);
    return (static_cast<int>(field << (31 - kWindowBits)) >> (32 - kWindowBits)) + (field & 1);
  }

 private:
  static ZK_CONSTEXPR Wide lowBits(const Fr::Integer& value) {
    return Wide{value[3]} << 96 | Wide{value[2]} << 64 | Wide{value[1]} << 32 | value[0];
  }

  Wide parts_[kParts] = {};
};

// The windows are fixed, so that the threads of a warp take the same steps whatever their factors.
template <class Group, class Field = typename Group::Field>
__device__ __noinline__ void scale(Xyzz<Field>& point, Fr factor) {
  using Split = SplitScalar<Group>;
  if (factor == Fr::one() || point.isInfinity()) return;
  Split split(factor);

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
      term.y = select(digit < 0, -term.y, term.y);
      addInto(sum, term);
    }
  }
  point = sum;
}

}  // namespace zkspark
