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

// The multiples of a point that a digit can ask for, for each part of a scalar. They are made
// affine under one inversion, which saves four products in every later addition.
template <class Group, class Field = typename Group::Field>
class Multiples {
 public:
  ZK_INLINE explicit Multiples(const Xyzz<Field>& point) {
    // Until the inversion, images_ holds the denominators and its partial products.
    Xyzz<Field> next = Xyzz<Field>::infinity();
#pragma unroll 1
    for (int i = 0; i < kCount; i++) {
      addInto(next, point);
      plain_[i] = {next.x * next.zzz, next.y * next.zz};
      images_[i].x = next.denominator();
    }
    invertEach<Field>(
        0, 1, kCount, [this](uint32_t i) { return images_[i].x; },
        [this](uint32_t i) -> Field& { return images_[i].y; },
        [this](uint32_t i, const Field& inverse) {
          plain_[i] = {plain_[i].x * inverse, plain_[i].y * inverse};
        });
#pragma unroll 1
    for (int i = 0; i < kCount; i++) images_[i] = mapped(plain_[i], kHalf);
  }

  // digit lambda^part times the point, for a digit other than zero.
  ZK_INLINE Affine<Field> of(int part, int digit) const {
    const Affine<Field>* table = part < kHalf ? plain_ : images_;
    return mapped(table[abs(digit) - 1], part % kHalf).negatedIf(digit < 0);
  }

 private:
  static constexpr int kCount = 1 << (SplitScalar<Group>::kWindowBits - 1);
  // A table for every part would double G2's stack, which the driver reserves for every thread.
  static constexpr int kHalf = SplitScalar<Group>::kParts / 2;

  static ZK_INLINE Affine<Field> mapped(Affine<Field> point, int times) {
#pragma unroll 1
    for (int i = 0; i < times; i++) {
      Xyzz<Field> image = Group::endomorphism({point.x, point.y, Field::one(), Field::one()});
      point = {image.x, image.y};
    }
    return point;
  }

  // The point times 1, 2, 3 and so on, and the same times lambda^kHalf.
  Affine<Field> plain_[kCount], images_[kCount];
};

// The windows are fixed, so that the threads of a warp take the same steps whatever their factors.
template <class Group, class Field = typename Group::Field>
__device__ __noinline__ void scale(Xyzz<Field>& point, Fr factor) {
  using Split = SplitScalar<Group>;
  if (factor == Fr::one() || point.isInfinity()) return;
  Split split(factor);
  Multiples<Group> multiples(point);

  Xyzz<Field> sum = Xyzz<Field>::infinity();
#pragma unroll 1
  for (int window = Split::kWindows - 1; window >= 0; window--) {
    doubleRepeatedly(sum, Split::kWindowBits);
#pragma unroll 1
    for (int part = 0; part < Split::kParts; part++) {
      int digit = split.digit(part, window);
      if (digit != 0) sum += multiples.of(part, digit);
    }
  }
  point = sum;
}

}  // namespace zkspark
