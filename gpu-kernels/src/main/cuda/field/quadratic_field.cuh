// The extension of a prime field by u, with u^2 = -1.
#pragma once

#include "field/prime_field.cuh"

namespace zkspark {

// c0 + c1 u. The base's modulus must be 3 modulo 4.
template <class Base>
struct QuadraticField {
  static constexpr int kDegree = 2;

  Base c0, c1;

  static ZK_CONSTEXPR QuadraticField zero() { return {}; }
  static ZK_CONSTEXPR QuadraticField one() { return {Base::one(), Base::zero()}; }

  ZK_INLINE bool isZero() const { return c0.isZero() & c1.isZero(); }

  ZK_INLINE bool operator==(const QuadraticField& other) const {
    return (c0 == other.c0) & (c1 == other.c1);
  }

  // Whether this exceeds its own negative: c1 decides, unless it is zero.
  ZK_INLINE bool isLargerHalf() const { return select(c1.isZero(), c0, c1).isLargerHalf(); }

  ZK_INLINE QuadraticField operator+(const QuadraticField& other) const {
    return {c0 + other.c0, c1 + other.c1};
  }

  ZK_INLINE QuadraticField operator-(const QuadraticField& other) const {
    return {c0 - other.c0, c1 - other.c1};
  }

  ZK_INLINE QuadraticField operator-() const { return {-c0, -c1}; }
  ZK_INLINE QuadraticField twice() const { return {c0.twice(), c1.twice()}; }
  ZK_INLINE QuadraticField thrice() const { return {c0.thrice(), c1.thrice()}; }
  ZK_INLINE QuadraticField conjugate() const { return {c0, -c1}; }
  ZK_INLINE Base norm() const { return Base::sumOfProducts(c0, c0, c1, c1); }
  ZK_INLINE QuadraticField scaled(const Base& factor) const { return {c0 * factor, c1 * factor}; }

  ZK_INLINE QuadraticField operator*(const QuadraticField& other) const {
    return product(*this, other);
  }
  ZK_INLINE QuadraticField squared() const { return square(*this); }

  static ZK_INLINE QuadraticField sumOfProducts(const QuadraticField& a, const QuadraticField& b,
                                                const QuadraticField& c, const QuadraticField& d) {
    const Base left[] = {a.c0, a.c1, c.c0, c.c1};
    return {Base::dot(left, {b.c0, b.c1.negatedFactor(), d.c0, d.c1.negatedFactor()}),
            Base::dot(left, {b.c1, b.c0, d.c1, d.c0})};
  }

  static ZK_INLINE QuadraticField differenceOfProducts(const QuadraticField& a,
                                                       const QuadraticField& b,
                                                       const QuadraticField& c,
                                                       const QuadraticField& d) {
    return sumOfProducts(a, b, c, -d);
  }

 private:
  // Inlined, products and squares would push a point addition out of the instruction cache.
  // Karatsuba's method saves a sixth of the multiplications, but measures slower for its additions
  // and spills.
  static __device__ __noinline__ QuadraticField product(QuadraticField a, QuadraticField b) {
    return {Base::differenceOfProducts(a.c0, b.c0, a.c1, b.c1),
            Base::sumOfProducts(a.c0, b.c1, a.c1, b.c0)};
  }

  // (c0 - c1)(c0 + c1) + 2 c0 c1 u. The right-hand factors need no reduction.
  static __device__ __noinline__ QuadraticField square(QuadraticField a) {
    return {(a.c0 - a.c1) * Base{a.c0.limbs + a.c1.limbs}, a.c0 * Base{a.c1.limbs + a.c1.limbs}};
  }
};

template <class Base>
ZK_INLINE QuadraticField<Base> select(bool condition, const QuadraticField<Base>& ifTrue,
                                      const QuadraticField<Base>& ifFalse) {
  return {select(condition, ifTrue.c0, ifFalse.c0), select(condition, ifTrue.c1, ifFalse.c1)};
}

}  // namespace zkspark
