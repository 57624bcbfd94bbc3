// Arithmetic at compile time, so that constants are written as they are published and their
// Montgomery forms are derived, not pasted.
#pragma once

#include "field/limbs.cuh"

namespace zkspark::constants {

// From lower-case digits, most significant first.
template <int N, int Size>
ZK_CONSTEXPR Limbs<N> fromHex(const char (&text)[Size]) {
  static_assert(Size - 1 <= 8 * N, "too many digits");
  Limbs<N> value{};
  for (int place = 0; place < Size - 1; place++) {
    char digit = text[Size - 2 - place];
    uint32_t nibble = digit <= '9' ? digit - '0' : digit - 'a' + 10;
    value[place / 8] |= nibble << 4 * (place % 8);
  }
  return value;
}

// a - b if that is not negative, else a.
template <int N>
ZK_CONSTEXPR Limbs<N> subtractIfFits(const Limbs<N>& a, const Limbs<N>& b) {
  Limbs<N> difference{};
  uint64_t borrow = 0;
  for (int i = 0; i < N; i++) {
    uint64_t wide = uint64_t{a[i]} - b[i] - borrow;
    difference[i] = static_cast<uint32_t>(wide);
    borrow = wide >> 63;
  }
  return borrow ? a : difference;
}

// value 2^(32 N) modulo a modulus whose top bit is clear.
template <int N>
ZK_CONSTEXPR Limbs<N> toMontgomery(Limbs<N> value, const Limbs<N>& modulus) {
  for (int bit = 0; bit < 32 * N; bit++) value = subtractIfFits(value << 1, modulus);
  return value;
}

// 2^(32 N) - odd.
template <int N>
ZK_CONSTEXPR Limbs<N> complement(Limbs<N> odd) {
  for (int i = 0; i < N; i++) odd[i] = ~odd[i];
  odd[0]++;
  return odd;
}

// 1 / odd modulo 2^32 or 2^128, as its type wraps. Each Newton step doubles the correct bits.
template <class Unsigned>
ZK_CONSTEXPR Unsigned wrappingInverse(Unsigned odd) {
  Unsigned inverse = 1;
  while (odd * inverse != 1) inverse *= 2 - odd * inverse;
  return inverse;
}

}  // namespace zkspark::constants
