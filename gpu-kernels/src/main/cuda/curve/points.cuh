// Points on y^2 = x^3 + b, for any coordinate field. The curve's order must be odd, so that no
// point has y = 0. The formulas are those for XYZZ coordinates in the Explicit-Formulas Database
// (Bernstein and Lange): add-2008-s, madd-2008-s and dbl-2008-s-1.
#pragma once

#include "field/inverse.cuh"

namespace zkspark {

// a b - c d in little code. Sharing one reduction saves work, but in Fp2 that code is inlined and
// so long that a loop with two copies of it overflows the instruction cache.
template <class Field>
ZK_INLINE Field compactDifference(const Field& a, const Field& b, const Field& c, const Field& d) {
  return Field::kDegree == 1 ? Field::differenceOfProducts(a, b, c, d) : a * b - c * d;
}

// a b. The mixed addition is the inner loop of an MSM, and is not `Compact`: in a field of eight
// limbs it fits the instruction cache with all its products inlined, which saves 4% of its time.
template <bool Compact, class Field>
ZK_INLINE Field times(const Field& a, const Field& b) {
  if constexpr (Compact || sizeof(Field) > sizeof(Limbs<8>)) {
    return a * b;
  } else {
    return Field::template dot<1>({a}, {b});
  }
}

// Infinity is (0, 0).
template <class Field>
struct Affine {
  Field x, y;

  static ZK_INLINE Affine infinity() { return {}; }
  ZK_INLINE bool isInfinity() const { return y.isZero(); }
  ZK_INLINE Affine negatedIf(bool negate) const { return {x, select(negate, -y, y)}; }
};

// (x / z^2, y / z^3), with z = 0 for infinity. Sums cross to and from the host in this form.
template <class Field>
struct Jacobian {
  Field x, y, z;

  // After dbl-2009-l. Doubling is a quarter cheaper here than in XYZZ, which repays the conversions
  // after a few doublings.
  ZK_INLINE Jacobian twice() const {
    Field rise = x.squared().thrice();
    Field twiceYy = y.squared().twice();
    Field scaledX = (x * twiceYy).twice();
    Field newX = rise.squared() - scaledX.twice();
    return {newX, compactDifference(rise, scaledX - newX, twiceYy, twiceYy.twice()),
            (y * z).twice()};
  }
};

// (x / zz, y / zzz), where zz^3 = zzz^2. Infinity has zz = 0, so zeroed memory holds it.
template <class Field>
struct Xyzz {
  Field x, y, zz, zzz;

  static ZK_INLINE Xyzz infinity() { return {}; }

  static ZK_INLINE Xyzz from(const Affine<Field>& point) {
    Field scale = select(point.isInfinity(), Field::zero(), Field::one());
    return {point.x, point.y, scale, scale};
  }

  static ZK_INLINE Xyzz from(const Jacobian<Field>& point) {
    Field zz = point.z.squared();
    return {point.x, point.y, zz, zz * point.z};
  }

  ZK_INLINE Jacobian<Field> toJacobian() const { return {x * zz, y * zzz, zz}; }

  ZK_INLINE Affine<Field> toAffine() const { return toAffine(inverse(denominator())); }

  // For callers that invert many denominators at once.
  ZK_INLINE Field denominator() const { return zz * zzz; }

  ZK_INLINE Affine<Field> toAffine(const Field& inverseDenominator) const {
    return {x * zzz * inverseDenominator, y * zz * inverseDenominator};
  }

  ZK_INLINE bool isInfinity() const { return zz.isZero(); }

  ZK_INLINE bool operator==(const Xyzz& other) const {
    if (isInfinity() || other.isInfinity()) return isInfinity() == other.isInfinity();
    return x * other.zz == other.x * zz && y * other.zzz == other.y * zzz;
  }

  ZK_INLINE Xyzz operator-() const { return {x, -y, zz, zzz}; }

  // In Fp2 only: conjugates the coordinates, and multiplies x and y by these factors.
  ZK_INLINE Xyzz frobenius(const Field& xFactor, const Field& yFactor) const {
    return {x.conjugate() * xFactor, y.conjugate() * yFactor, zz.conjugate(), zzz.conjugate()};
  }

  ZK_INLINE void operator+=(const Affine<Field>& other) {
    if (other.isInfinity()) return;
    if (isInfinity()) {
      *this = {other.x, other.y, Field::one(), Field::one()};
      return;
    }
    Field run = times<false>(other.x, zz) - x;
    moveAlongLine<false>(run, times<false>(other.y, zzz) - y);
  }

  ZK_INLINE void operator+=(const Xyzz& other) { add<false>(other); }

  // With `OftenAffine`, a term whose zz and zzz are 1 saves four products.
  template <bool OftenAffine>
  ZK_INLINE void add(const Xyzz& other) {
    if (other.isInfinity()) return;
    if (isInfinity()) {
      *this = other;
      return;
    }
    bool scaled = !(OftenAffine && (other.zz == Field::one()) & (other.zzz == Field::one()));
    if (scaled) x = x * other.zz;
    Field run = other.x * zz - x;
    if (scaled) zz = zz * other.zz, y = y * other.zzz;
    Field rise = other.y * zzz - y;
    if (scaled) zzz = zzz * other.zzz;
    moveAlongLine<true>(run, rise);
  }

 private:
  // Adds the point that differs from this one by (run / zz, rise / zzz). Chord and tangent share
  // their multiplications, so a warp in which some threads meet equal points hardly diverges.
  // Opposite points need no case: a run of zero makes zz zero.
  template <bool Compact>
  ZK_INLINE void moveAlongLine(Field run, Field rise) {
    bool tangent = run.isZero() && rise.isZero();
    if (tangent) run = y.twice(), rise = x.squared().thrice();
    Field run2 = run.squared();
    Field run3 = times<Compact>(run2, run);
    zz = times<Compact>(zz, run2);
    Field scaledX = times<Compact>(x, run2);
    zzz = times<Compact>(zzz, run3);
    x = rise.squared() - scaledX.twice() - select(tangent, Field::zero(), run3);
    Field gap = scaledX - x;
    y = Compact ? compactDifference(rise, gap, y, run3)
                : Field::differenceOfProducts(rise, gap, y, run3);
  }
};

// x^3 + b, which is y^2 on the group's curve.
template <class Group, class Field = typename Group::Field>
ZK_INLINE Field curveAt(const Field& x) {
  return x.squared() * x + Group::b();
}

// Sets output(i) to the affine form of every `step`-th point from `first` and below `stop`, under
// one inversion.
template <class Field, class Output>
ZK_INLINE void toAffineEach(uint32_t first, uint32_t step, uint32_t stop, const Xyzz<Field>* points,
                            Output output) {
  invertEach<Field>(
      first, step, stop,
      [=](uint32_t i) { return points[i].isInfinity() ? Field::one() : points[i].denominator(); },
      [=](uint32_t i) -> Field& { return output(i).x; },
      [=](uint32_t i, const Field& inverse) {
        output(i) =
            points[i].isInfinity() ? Affine<Field>::infinity() : points[i].toAffine(inverse);
      });
}

// Not inlined, so that kernels with several additions stay within the instruction cache.
template <bool OftenAffine = false, class Field>
__device__ __noinline__ void addInto(Xyzz<Field>& sum, const Xyzz<Field>& term) {
  Xyzz<Field> result = sum;
  result.template add<OftenAffine>(term);
  sum = result;
}

template <class Field>
__device__ __noinline__ void doubleRepeatedly(Xyzz<Field>& point, uint32_t times) {
  if (times == 0 || point.isInfinity()) return;
  Jacobian<Field> result = point.toJacobian();
#pragma unroll 1
  for (uint32_t i = 0; i < times; i++) result = result.twice();
  point = Xyzz<Field>::from(result);
}

// factor times the point, by double and add, which suits short or sparse factors.
template <class Field>
ZK_INLINE Xyzz<Field> multiple(const Xyzz<Field>& point, uint64_t factor) {
  Xyzz<Field> result = Xyzz<Field>::infinity();
#pragma unroll 1
  while (factor != 0) {
    uint32_t bit = 63 - __clzll(factor);
    factor ^= uint64_t{1} << bit;
    addInto(result, point);
    doubleRepeatedly(result, bit - (factor == 0 ? 0 : 63 - __clzll(factor)));
  }
  return result;
}

}  // namespace zkspark
