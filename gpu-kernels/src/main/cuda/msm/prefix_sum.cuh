// The parts of a prefix sum over tiles, one tile a block.
#pragma once

#include "launch.cuh"

namespace zkspark {

struct BlockSum {
  uint32_t before;  // over lower threads
  uint32_t total;
};

// Every thread of the block must call it.
ZK_INLINE BlockSum sumOverBlock(uint32_t value) {
  __shared__ uint32_t warpTotals[kBlockThreads / kWarpThreads];
  uint32_t lane = threadIdx.x % kWarpThreads, warp = threadIdx.x / kWarpThreads;
  uint32_t inclusive = value;
#pragma unroll
  for (uint32_t distance = 1; distance < kWarpThreads; distance *= 2) {
    uint32_t lower = __shfl_up_sync(UINT32_MAX, inclusive, distance);
    if (lane >= distance) inclusive += lower;
  }
  if (lane == kWarpThreads - 1) warpTotals[warp] = inclusive;
  __syncthreads();

  BlockSum sum{inclusive - value, 0};
#pragma unroll
  for (uint32_t other = 0; other < kBlockThreads / kWarpThreads; other++) {
    if (other < warp) sum.before += warpTotals[other];
    sum.total += warpTotals[other];
  }
  __syncthreads();
  return sum;
}

// The sum of values[first] to values[stop - 1], for every thread of the block.
ZK_INLINE uint32_t sumOfRange(const uint32_t* values, uint32_t first, uint32_t stop) {
  uint32_t sum = 0;
  for (uint32_t i = first + threadIdx.x; i < stop; i += kBlockThreads) sum += values[i];
  return sumOverBlock(sum).total;
}

// Replaces each value of the range by `base` plus those before it.
ZK_INLINE void scanRange(uint32_t* values, uint32_t first, uint32_t stop, uint32_t base) {
  for (uint32_t start = first; start < stop; start += kBlockThreads) {
    uint32_t i = start + threadIdx.x;
    BlockSum sum = sumOverBlock(i < stop ? values[i] : 0);
    if (i < stop) values[i] = base + sum.before;
    base += sum.total;
  }
}

}  // namespace zkspark
