// A prime field in Montgomery form.
#pragma once

#include "field/product_sum.cuh"

namespace zkspark {

// `Prime` gives kLimbs, kInlinesProducts and the modulus m, whose top bit must be clear. An element
// a is stored as a R mod m with R = 2^(32 kLimbs), always below m, so equal elements have equal
// limbs.
template <class Prime>
struct PrimeField {
  static constexpr int kLimbs = Prime::kLimbs;
  static constexpr int kDegree = 1;
  using Integer = Limbs<kLimbs>;

  Integer limbs;

  static ZK_CONSTEXPR Integer modulus() {
    constexpr Integer value = Prime::modulus();
    return value;
  }

  // For `constexpr` variables only: it is far too slow to run on the card.
  template <int Size>
  static ZK_CONSTEXPR PrimeField fromHex(const char (&text)[Size]) {
    return {constants::toMontgomery(constants::fromHex<kLimbs>(text), modulus())};
  }

  static ZK_CONSTEXPR PrimeField zero() { return {}; }

  static ZK_CONSTEXPR PrimeField one() {
    constexpr PrimeField value = fromHex("1");
    return value;
  }

  // Accepts any integer, and reduces it.
  static ZK_INLINE PrimeField fromInteger(const Integer& value) {
    constexpr PrimeField r{constants::toMontgomery(one().limbs, modulus())};
    return r * PrimeField{value};
  }

  ZK_INLINE Integer toInteger() const {
    ProductSum<Prime, 1> sum(limbs);
#pragma unroll
    for (int row = 0; row < kLimbs; row++) sum.reduceRow(row);
    return sum.quotient();
  }

  ZK_INLINE bool isZero() const { return limbs.isZero(); }
  ZK_INLINE bool operator==(const PrimeField& other) const { return limbs == other.limbs; }

  // Whether this exceeds its own negative, as integers.
  ZK_INLINE bool isLargerHalf() const {
    constexpr Integer half = modulus() >> 1;
    return half < toInteger();
  }

  ZK_INLINE PrimeField operator+(const PrimeField& other) const {
    return {reducedOnce(limbs + other.limbs, modulus())};
  }

  ZK_INLINE PrimeField operator-(const PrimeField& other) const {
    Integer difference = limbs;
    bool negative = difference.subtractBorrows(other.limbs);
    return {difference.plusIf(negative, modulus())};
  }

  ZK_INLINE PrimeField operator-() const { return zero() - *this; }
  ZK_INLINE PrimeField twice() const { return *this + *this; }
  ZK_INLINE PrimeField thrice() const { return twice() + *this; }

  // The limbs of `other` need not be below the modulus.
  ZK_INLINE PrimeField operator*(const PrimeField& other) const {
    return Prime::kInlinesProducts ? dot<1>({*this}, {other}) : calledProduct(*this, other);
  }

  // Row i multiplies limb i by itself and by twice the limbs above it: half the products.
  ZK_INLINE PrimeField squared() const {
    ProductSum<Prime, 2> sum;
    Integer factor = limbs << 1;
#pragma unroll
    for (int row = 0; row < kLimbs; row++) {
      factor[row] = limbs[row];
      if (row + 1 < kLimbs) factor[row + 1] = limbs[row + 1] << 1;
      sum.addRow(row, factor, limbs[row], row);
      sum.reduceRow(row);
    }
    return {sum.quotient()};
  }

  // The sum of left[i] right[i], under one reduction. Factors on the right may equal the modulus.
  template <int Count>
  static ZK_INLINE PrimeField dot(const PrimeField (&left)[Count],
                                  const PrimeField (&right)[Count]) {
    static_assert(Prime::modulus()[kLimbs - 1] < UINT32_MAX / Count, "the sum must be below m R");
    ProductSum<Prime, Count> sum;
#pragma unroll
    for (int row = 0; row < kLimbs; row++) {
#pragma unroll
      for (int i = 0; i < Count; i++) sum.addRow(row, left[i].limbs, right[i].limbs[row]);
      sum.reduceRow(row);
    }
    return {sum.quotient()};
  }

  // A cheaper negative, for the right side of a product only: it turns zero into m, not zero.
  ZK_INLINE PrimeField negatedFactor() const { return {modulus() - limbs}; }

  static ZK_INLINE PrimeField sumOfProducts(const PrimeField& a, const PrimeField& b,
                                            const PrimeField& c, const PrimeField& d) {
    return dot<2>({a, c}, {b, d});
  }

  static ZK_INLINE PrimeField differenceOfProducts(const PrimeField& a, const PrimeField& b,
                                                   const PrimeField& c, const PrimeField& d) {
    return dot<2>({a, c}, {b, d.negatedFactor()});
  }

 private:
  // For fields in which a point addition of inlined products would overflow the instruction cache.
  static __device__ __noinline__ PrimeField calledProduct(PrimeField a, PrimeField b) {
    return dot<1>({a}, {b});
  }
};

template <class Prime>
ZK_INLINE PrimeField<Prime> select(bool condition, const PrimeField<Prime>& ifTrue,
                                   const PrimeField<Prime>& ifFalse) {
  return {select(condition, ifTrue.limbs, ifFalse.limbs)};
}

}  // namespace zkspark
