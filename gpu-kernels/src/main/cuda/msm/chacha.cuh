// The ChaCha20 block function (RFC 8439), with a nonce of zero.
#pragma once

#include "field/limbs.cuh"

namespace zkspark {

ZK_INLINE void quarterRound(uint32_t& a, uint32_t& b, uint32_t& c, uint32_t& d) {
  a += b, d ^= a, d = __funnelshift_l(d, d, 16);
  c += d, b ^= c, b = __funnelshift_l(b, b, 12);
  a += b, d ^= a, d = __funnelshift_l(d, d, 8);
  c += d, b ^= c, b = __funnelshift_l(b, b, 7);
}

ZK_INLINE Limbs<16> chachaBlock(const Limbs<8>& key, uint32_t counter) {
  Limbs<16> start{{0x61707865, 0x3320646e, 0x79622d32, 0x6b206574}};  // "expand 32-byte k"
#pragma unroll
  for (int i = 0; i < 8; i++) start[4 + i] = key[i];
  start[12] = counter;

  Limbs<16> state = start;
  for (int round = 0; round < 20; round += 2) {
#pragma unroll
    for (int i = 0; i < 4; i++) quarterRound(state[i], state[4 + i], state[8 + i], state[12 + i]);
#pragma unroll
    for (int i = 0; i < 4; i++) {
      quarterRound(state[i], state[4 + (i + 1) % 4], state[8 + (i + 2) % 4],
                   state[12 + (i + 3) % 4]);
    }
  }
#pragma unroll
  for (int i = 0; i < 16; i++) state[i] += start[i];
  return state;
}

}  // namespace zkspark
