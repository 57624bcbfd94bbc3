// Integers to and from bytes. Addresses must be multiples of 16.
#pragma once

#include "field/limbs.cuh"

namespace zkspark {

template <int N>
ZK_INLINE Limbs<N> readLittleEndian(const uint8_t* bytes) {
  return *reinterpret_cast<const Limbs<N>*>(bytes);
}

template <int N>
ZK_INLINE Limbs<N> bytesReversed(const Limbs<N>& value) {
  Limbs<N> reversed;
#pragma unroll
  for (int i = 0; i < N; i++) reversed[i] = __byte_perm(value[N - 1 - i], 0, 0x0123);
  return reversed;
}

template <int N>
ZK_INLINE void writeLittleEndian(const Limbs<N>& value, uint8_t* bytes) {
  *reinterpret_cast<Limbs<N>*>(bytes) = value;
}

}  // namespace zkspark
