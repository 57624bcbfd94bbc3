// Sums across a block of kSortThreads threads, all of which must take part.
#pragma once

#include "launch.cuh"

namespace zkspark {

constexpr uint32_t kSortThreads = 512;

struct BlockSum {
  uint32_t before;  // over lower threads
  uint32_t total;
};

ZK_INLINE uint32_t sumUpToLane(uint32_t value) {
#pragma unroll
  for (uint32_t distance = 1; distance < kWarpThreads; distance *= 2) {
    uint32_t lower = __shfl_up_sync(UINT32_MAX, value, distance);
    if (threadIdx.x % kWarpThreads >= distance) value += lower;
  }
  return value;
}

ZK_INLINE BlockSum sumOverBlock(uint32_t value) {
  constexpr uint32_t kWarps = kSortThreads / kWarpThreads;
  __shared__ uint32_t warpTotals[kWarps];
  uint32_t lane = threadIdx.x % kWarpThreads, warp = threadIdx.x / kWarpThreads;
  uint32_t upToLane = sumUpToLane(value);
  if (lane == kWarpThreads - 1) warpTotals[warp] = upToLane;
  __syncthreads();
  uint32_t warpTotal = lane < kWarps ? warpTotals[lane] : 0;
  __syncthreads();

  uint32_t beforeWarps = sumUpToLane(warpTotal) - warpTotal;
  return {__shfl_sync(UINT32_MAX, beforeWarps, warp) + upToLane - value,
          __shfl_sync(UINT32_MAX, beforeWarps, kWarps)};
}

// The sum of values[first] to values[stop - 1].
ZK_INLINE uint32_t sumOfRange(const uint32_t* values, uint32_t first, uint32_t stop) {
  uint32_t sum = 0;
  for (uint32_t i = first + threadIdx.x; i < stop; i += kSortThreads) sum += values[i];
  return sumOverBlock(sum).total;
}

// Replaces each value of the range by `base` plus those before it.
ZK_INLINE void scanRange(uint32_t* values, uint32_t first, uint32_t stop, uint32_t base) {
  for (uint32_t start = first; start < stop; start += kSortThreads) {
    uint32_t i = start + threadIdx.x;
    BlockSum sum = sumOverBlock(i < stop ? values[i] : 0);
    if (i < stop) values[i] = base + sum.before;
    base += sum.total;
  }
}

}  // namespace zkspark
