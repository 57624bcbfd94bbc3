// Powers and square roots. Their time depends on their operands.
#pragma once

#include "field/quadratic_field.cuh"

namespace zkspark {

// By fixed windows of four bits.
template <class Field, int N>
__device__ __noinline__ Field power(Field base, Limbs<N> exponent) {
  constexpr int kBits = 4;
  Field powers[1 << kBits] = {Field::one()};
#pragma unroll 1
  for (int i = 1; i < 1 << kBits; i++) powers[i] = powers[i - 1] * base;

  Field result = Field::one();
#pragma unroll 1
  for (int bit = 32 * N - kBits; bit >= 0; bit -= kBits) {
#pragma unroll 1
    for (int i = 0; i < kBits; i++) result = result.squared();
    result = result * powers[(exponent[bit / 32] >> bit % 32) % (1 << kBits)];
  }
  return result;
}

// A square root of `a` if it has one: square the result to find out. This is Tonelli and Shanks'
// method, with m - 1 = 2^kTwoAdicity q and rootOfUnity() of order 2^kTwoAdicity.
template <class Prime>
ZK_INLINE PrimeField<Prime> candidateRoot(const PrimeField<Prime>& a) {
  using Field = PrimeField<Prime>;
  constexpr auto halfOfQ = Field::modulus() >> (Prime::kTwoAdicity + 1);
  Field scale = power(a, halfOfQ);
  Field root = a * scale;
  if constexpr (Prime::kTwoAdicity > 1) {
    constexpr Field rootOfUnity{constants::toMontgomery(Prime::rootOfUnity(), Field::modulus())};
    // root^2 = a error throughout, and each step halves the bound on the error's order.
    Field error = root * scale, unit = rootOfUnity;
#pragma unroll 1
    for (int order = Prime::kTwoAdicity - 1; order > 0; order--) {
      Field sign = error;
#pragma unroll 1
      for (int i = 1; i < order; i++) sign = sign.squared();
      Field unitSquared = unit.squared();
      if (!(sign == Field::one())) root = root * unit, error = error * unitSquared;
      unit = unitSquared;
    }
  }
  return root;
}

// The same in Fp2, by the complex method (Adj and Rodriguez-Henriquez, "Square root computation
// over even extension fields", 2012), with two powers in Fp. Let t = (c0 + sqrt(norm)) / 2. If t is
// a square in Fp, the root's real part is sqrt(t). If not, its imaginary part is sqrt(-t).
template <class Base>
ZK_INLINE QuadraticField<Base> candidateRoot(const QuadraticField<Base>& a) {
  constexpr auto quarter = Base::modulus() >> 2;
  constexpr Base minusHalf{constants::toMontgomery(Base::modulus() >> 1, Base::modulus())};
  Base half = -minusHalf;
  Base t = select(a.c1.isZero(), a.c0, (a.c0 + candidateRoot(a.norm())) * half);
  Base inverseRoot = power(t, quarter);
  Base part = t * inverseRoot;
  Base otherPart = a.c1 * half * inverseRoot;
  if (part.squared() == t) return {part, otherPart};
  return {-otherPart, part};
}

}  // namespace zkspark
