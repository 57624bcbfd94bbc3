// Inverses, by the division steps of Bernstein and Yang ("Fast constant-time gcd computation and
// modular inversion", 2019). In BLS12-381's Fp an inverse costs about 50 products, a tenth of what
// raising to the power p - 2 costs.
#pragma once

#include "field/quadratic_field.cuh"

namespace zkspark {
namespace gcd {

// Steps are taken in batches of this many, which is also the width of a limb. A 64-bit sum then
// holds three products of a limb and a batch's coefficient.
constexpr int kBits = 30;
constexpr int32_t kMask = (1 << kBits) - 1;

// A signed integer with room for N 32-bit limbs. Only the top limb is ever negative.
template <int N>
struct Signed {
  static constexpr int kSize = 32 * N / kBits + 1;

  int32_t limb[kSize];

  static ZK_CONSTEXPR Signed from(const Limbs<N>& value) {
    Signed result{};
#pragma unroll
    for (int i = 0; i < kSize; i++) {
      int word = kBits * i / 32;
      uint64_t above = word + 1 < N ? value[word + 1] : 0;
      result.limb[i] = (above << 32 | value[word]) >> kBits * i % 32 & kMask;
    }
    return result;
  }

  // For a value that is not negative.
  ZK_INLINE Limbs<N> toLimbs() const {
    Limbs<N> result{};
#pragma unroll
    for (int i = 0; i < kSize; i++) {
      int word = kBits * i / 32;
      uint64_t placed = static_cast<uint64_t>(limb[i]) << kBits * i % 32;
      result[word] |= static_cast<uint32_t>(placed);
      if (word + 1 < N) result[word + 1] |= placed >> 32;
    }
    return result;
  }

  ZK_INLINE bool isNegative() const { return limb[kSize - 1] < 0; }

  ZK_INLINE bool isZero() const {
    int32_t bits = 0;
#pragma unroll
    for (int32_t part : limb) bits |= part;
    return bits == 0;
  }

  ZK_INLINE Signed plusIfNegative(const Signed& other) const {
    Signed result;
    int32_t carry = 0;
#pragma unroll
    for (int i = 0; i < kSize; i++) {
      carry += limb[i] + (isNegative() ? other.limb[i] : 0);
      result.limb[i] = i + 1 < kSize ? carry & kMask : carry;
      carry >>= kBits;
    }
    return result;
  }
};

ZK_INLINE int64_t multiplyAdd(int32_t a, int32_t b, int64_t sum) {
  asm("mad.wide.s32 %0, %1, %2, %0;" : "+l"(sum) : "r"(a), "r"(b));
  return sum;
}

// One row of a batch's matrix: it takes (f, g) to (ofF f + ofG g) / 2^kBits.
struct Row {
  int32_t ofF, ofG;

  // The division must be exact, once `multiple` times `modulus` has been added.
  template <int N>
  ZK_INLINE Signed<N> apply(const Signed<N>& f, const Signed<N>& g, int32_t multiple = 0,
                            const Signed<N>* modulus = nullptr) const {
    constexpr int kSize = Signed<N>::kSize;
    Signed<N> result;
    int64_t sum = 0;
#pragma unroll
    for (int i = 0; i < kSize; i++) {
      sum = multiplyAdd(ofF, f.limb[i], multiplyAdd(ofG, g.limb[i], sum));
      if (modulus) sum = multiplyAdd(multiple, modulus->limb[i], sum);
      if (i > 0) result.limb[i - 1] = static_cast<int32_t>(sum) & kMask;
      sum >>= kBits;
    }
    result.limb[kSize - 1] = static_cast<int32_t>(sum);
    return result;
  }

  // As apply, but modulo m. The operands and the result lie between -2m and m. To keep that range,
  // m is added to a negative operand, and the multiple of m that clears the low bits is subtracted.
  template <class Prime, int N>
  ZK_INLINE Signed<N> applyModulo(const Signed<N>& f, const Signed<N>& g) const {
    constexpr Signed<N> modulus = Signed<N>::from(Prime::modulus());
    constexpr uint32_t inverse = constants::wrappingInverse(Prime::modulus()[0]);
    int32_t multiple = (f.isNegative() ? ofF : 0) + (g.isNegative() ? ofG : 0);
    uint32_t low = static_cast<uint32_t>(ofF) * f.limb[0] + static_cast<uint32_t>(ofG) * g.limb[0];
    multiple -= static_cast<int32_t>((low * inverse + multiple) & kMask);
    return apply(f, g, multiple, &modulus);
  }
};

// The matrix of kBits division steps.
struct Batch {
  Row newF{1, 0}, newG{0, 1};

  // The next kBits steps depend only on `delta`, which they update, and on the lowest limbs.
  ZK_INLINE Batch(int32_t& delta, uint32_t f, uint32_t g) {
#pragma unroll 6
    for (int step = 0; step < kBits; step++) {
      bool odd = g & 1, swap = odd && delta > 0;
      int32_t sign = swap ? -1 : odd;
      uint32_t sum = g + sign * f;
      Row sumRow{newG.ofF + sign * newF.ofF, newG.ofG + sign * newF.ofG};
      if (swap) f = g, newF = newG, delta = -delta;
      g = sum >> 1;
      newG = sumRow;
      newF = {2 * newF.ofF, 2 * newF.ofG};
      delta++;
    }
  }
};

}  // namespace gcd

// Zero gives zero. The time depends on the operand.
template <class Prime>
__device__ __noinline__ PrimeField<Prime> inverse(PrimeField<Prime> a) {
  using Field = PrimeField<Prime>;
  using Signed = gcd::Signed<Prime::kLimbs>;
  constexpr Signed modulus = Signed::from(Prime::modulus());
  constexpr Signed rSquared =
      Signed::from(constants::toMontgomery(Field::one().limbs, Prime::modulus()));

  // Throughout, d a = f R^2 and e a = g R^2 modulo m, where a stands for its limbs. The steps end
  // with g = 0 and f = 1 or -1, which leaves the Montgomery form of 1 / a, or its negative, in d.
  Signed f = modulus, g = Signed::from(a.limbs), d{}, e = rSquared;
  int32_t delta = 1;
#pragma unroll 1
  while (!g.isZero()) {
    gcd::Batch batch(delta, f.limb[0], g.limb[0]);
    Signed nextF = batch.newF.apply(f, g), nextD = batch.newF.applyModulo<Prime>(d, e);
    g = batch.newG.apply(f, g);
    e = batch.newG.applyModulo<Prime>(d, e);
    f = nextF;
    d = nextD;
  }
  Field result{d.plusIfNegative(modulus).plusIfNegative(modulus).toLimbs()};
  return select(f.isNegative(), -result, result);
}

template <class Base>
ZK_INLINE QuadraticField<Base> inverse(const QuadraticField<Base>& a) {
  return a.conjugate().scaled(inverse(a.norm()));
}

// Calls use(i, 1 / value(i)) for every `step`-th i from `first` and below `stop`, with one
// inversion (Montgomery's trick). No value may be zero. Until then, scratch(i) holds a partial
// product.
template <class Field, class Value, class Scratch, class Use>
ZK_INLINE void invertEach(uint32_t first, uint32_t step, uint32_t stop, Value value,
                          Scratch scratch, Use use) {
  Field product = Field::one();
  uint32_t i = first;
#pragma unroll 1
  for (; i < stop; i += step) {
    scratch(i) = product;
    product = product * value(i);
  }
  Field remaining = inverse(product);
#pragma unroll 1
  while (i != first) {
    i -= step;
    use(i, remaining * scratch(i));
    remaining = remaining * value(i);
  }
}

}  // namespace zkspark
