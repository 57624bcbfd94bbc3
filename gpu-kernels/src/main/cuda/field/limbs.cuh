// Unsigned integers of N 32-bit limbs, least significant first.
#pragma once

#include "field/carry_chain.cuh"

namespace zkspark {

template <int N>
struct alignas(16) Limbs {
  uint32_t limb[N];

  ZK_CONSTEXPR uint32_t& operator[](int i) { return limb[i]; }
  ZK_CONSTEXPR uint32_t operator[](int i) const { return limb[i]; }

  ZK_INLINE bool isZero() const {
    uint32_t bits = 0;
#pragma unroll
    for (int i = 0; i < N; i++) bits |= limb[i];
    return bits == 0;
  }

  ZK_INLINE bool operator==(const Limbs& other) const {
    uint32_t differing = 0;
#pragma unroll
    for (int i = 0; i < N; i++) differing |= limb[i] ^ other[i];
    return differing == 0;
  }

  // Wraps modulo 2^(32 N).
  ZK_INLINE Limbs operator+(const Limbs& other) const {
    Limbs sum;
#pragma unroll
    for (int i = 0; i < N; i++) sum[i] = chain::add(limb[i], other[i], i > 0);
    return sum;
  }

  // Wraps modulo 2^(32 N).
  ZK_INLINE Limbs operator-(const Limbs& other) const {
    Limbs difference;
#pragma unroll
    for (int i = 0; i < N; i++) difference[i] = chain::subtract(limb[i], other[i], i > 0);
    return difference;
  }

  ZK_INLINE Limbs plusIf(bool condition, const Limbs& other) const {
    Limbs sum = *this;
#pragma unroll
    for (int i = 0; i < N; i++) chain::addIf(condition, sum[i], other[i], i > 0);
    return sum;
  }

  // Subtracts in place, and tells whether the result wrapped.
  ZK_INLINE bool subtractBorrows(const Limbs& other) {
    *this = *this - other;
    return chain::subtract(0, 0, true) != 0;
  }

  ZK_INLINE bool operator<(const Limbs& other) const { return Limbs(*this).subtractBorrows(other); }

  // Shifts by 1 to 31 bits.
  ZK_CONSTEXPR Limbs operator<<(int bits) const {
    Limbs shifted{};
    for (int i = 0; i < N; i++) {
      shifted[i] = limb[i] << bits | (i > 0 ? limb[i - 1] >> (32 - bits) : 0);
    }
    return shifted;
  }

  // Shifts by any number of bits.
  ZK_CONSTEXPR Limbs operator>>(int bits) const {
    Limbs shifted{};
    for (int i = 0, from = bits / 32; from < N; i++, from++) {
      uint64_t above = from + 1 < N ? limb[from + 1] : 0;
      shifted[i] = static_cast<uint32_t>((above << 32 | limb[from]) >> bits % 32);
    }
    return shifted;
  }
};

// Reads global memory that the kernel does not write, 16 bytes at a time. Left to itself, the
// compiler may fetch each limb where it is used.
template <class T>
ZK_INLINE T loadWhole(const T* source) {
  uint4 vectors[sizeof(T) / sizeof(uint4)];
#pragma unroll
  for (int i = 0; i < sizeof(T) / sizeof(uint4); i++)
    vectors[i] = __ldg(reinterpret_cast<const uint4*>(source) + i);
  T value;
  memcpy(&value, vectors, sizeof value);
  return value;
}

// Chooses without a branch, which would split the warp.
template <int N>
ZK_INLINE Limbs<N> select(bool condition, const Limbs<N>& ifTrue, const Limbs<N>& ifFalse) {
  Limbs<N> chosen;
#pragma unroll
  for (int i = 0; i < N; i++) chosen[i] = condition ? ifTrue[i] : ifFalse[i];
  return chosen;
}

}  // namespace zkspark
