// A block's 1,024 scalars in shared memory, and the FFTs down their columns.
#pragma once

#include "sheet.cuh"

namespace zkspark {

constexpr uint32_t kLogTileSize = 10;
constexpr uint32_t kTileSize = 1 << kLogTileSize;
constexpr uint32_t kTileThreads = kTileSize / 4;

// Slot s holds row s >> logColumns of a column. Rows start in bit-reversed order and end in
// natural.
class SharedTile {
 public:
  ZK_INLINE Fr get(uint32_t slot) const {
    uint4 halves[2] = {halves_[0][spread(slot)], halves_[1][spread(slot)]};
    Fr value;
    memcpy(&value, halves, sizeof value);
    return value;
  }

  ZK_INLINE void set(uint32_t slot, const Fr& value) {
    uint4 halves[2];
    memcpy(halves, &value, sizeof value);
    halves_[0][spread(slot)] = halves[0];
    halves_[1][spread(slot)] = halves[1];
  }

  // `roots` holds the powers of a root of order 2^logRoots, which is at least the number of rows.
  // The block must have met at a barrier before, and meets at one after.
  ZK_INLINE void transformColumns(uint32_t logRows, const Fr* roots, uint32_t logRoots) {
    uint32_t logColumns = kLogTileSize - logRows;
    if (logRows % 2 == 1) joinSingles(logColumns);
#pragma unroll 1
    for (uint32_t logPart = logRows % 2; logPart < logRows; logPart += 2) {
      joinFours(logPart, logColumns, roots, logRoots);
    }
  }

 private:
  // Folds the high bits into the bank, so that slots a power of two apart do not collide.
  static ZK_INLINE uint32_t spread(uint32_t slot) {
    return slot ^ ((slot >> 3 ^ slot >> 6 ^ slot >> 9) & 7);
  }

  static ZK_INLINE void sumAndDifference(Fr& a, Fr& b) {
    Fr sum = a + b;
    b = a - b;
    a = sum;
  }

  ZK_INLINE void joinSingles(uint32_t logColumns) {
#pragma unroll 1
    for (uint32_t pair = threadIdx.x; pair < kTileSize / 2; pair += kTileThreads) {
      uint32_t stride = 1u << logColumns, first = 2 * pair - pair % stride;
      Fr a = get(first), b = get(first + stride);
      sumAndDifference(a, b);
      set(first, a);
      set(first + stride, b);
    }
    __syncthreads();
  }

  // Two radix-2 stages in registers, over transforms of 2^logPart rows.
  ZK_INLINE void joinFours(uint32_t logPart, uint32_t logColumns, const Fr* roots,
                           uint32_t logRoots) {
    // Neighbouring threads share an index, so that whole warps skip the twiddles of index 0. Adding
    // blockIdx.x varies which warps skip, so that all of a multiprocessor's schedulers gain.
    uint32_t sharing = kTileThreads >> logPart, number = threadIdx.x & (sharing - 1);
    uint32_t index =
        ((threadIdx.x >> (kLogTileSize - 2 - logPart)) + blockIdx.x) & ((1u << logPart) - 1);
    uint32_t column = number & ((1u << logColumns) - 1), stride = 1u << (logPart + logColumns);
    uint32_t first = ((number - column) << (logPart + 2)) + (index << logColumns) + column;
    uint32_t exponent = index << (logRoots - logPart - 2);
    bool twiddled = index > 0;

    Fr x[4];
#pragma unroll
    for (uint32_t i = 0; i < 4; i++) x[i] = get(first + i * stride);
    if (twiddled) {
      Fr twiddle = loadWhole(roots + 2 * exponent);
      x[1] = x[1] * twiddle;
      x[3] = x[3] * twiddle;
    }
    sumAndDifference(x[0], x[1]);
    sumAndDifference(x[2], x[3]);
    if (twiddled) x[2] = x[2] * loadWhole(roots + exponent);
    x[3] = x[3] * loadWhole(roots + exponent + (1u << (logRoots - 2)));
    sumAndDifference(x[0], x[2]);
    sumAndDifference(x[1], x[3]);
#pragma unroll
    for (uint32_t i = 0; i < 4; i++) set(first + i * stride, x[i]);
    __syncthreads();
  }

  uint4 halves_[2][kTileSize];
};

}  // namespace zkspark
