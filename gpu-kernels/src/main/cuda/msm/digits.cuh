// Scalars as the signed digits that dev.zkspark.compute.Windows defines.
//
// A digit is its window's bits read in two's complement, plus the bit below the window (Booth, "A
// signed binary multiplication technique", 1951). No carry passes between windows, so each can be
// computed alone. Taking Booth's digits from transposed scalars follows Supranational's sppark.
#pragma once

#include "sheet.cuh"

namespace zkspark {

// A scalar is centred, into the range from -r / 2 to r / 2, and stored as (magnitude << 1 | sign).
// The scalars are transposed: word i of every row lies in one array, so that a pass over one window
// reads only the words that it needs, coalesced.
struct DigitSource {
  uint32_t* words;
  uint32_t stride;

  ZK_INLINE uint32_t& word(uint32_t row, uint32_t i) const {
    return words[size_t{i} * stride + row];
  }

  ZK_INLINE void store(uint32_t row, const Fr::Integer& scalar) const {
    Fr::Integer negated = Fr::modulus() - scalar;
    bool negative = negated < scalar;
    Fr::Integer packed = select(negative, negated, scalar) << 1;
    packed[0] |= negative;
#pragma unroll
    for (int i = 0; i < Fr::kLimbs; i++) word(row, i) = packed[i];
  }

  ZK_INLINE int32_t digit(uint32_t row, uint32_t window, uint32_t bits) const {
    uint32_t start = window * bits, first = start / 32;
    uint32_t high = first + 1 < Fr::kLimbs ? word(row, first + 1) : 0;
    // The magnitude is stored one bit up, so this field starts with the bit below the window.
    uint32_t field = __funnelshift_r(word(row, first), high, start);
    int32_t digit = static_cast<int32_t>(field << (31 - bits)) >> (32 - bits);
    if (window > 0) digit += field & 1;
    return word(row, 0) & 1 ? -digit : digit;
  }
};

}  // namespace zkspark
