// What every kernel shares with dev.zkspark.cuda.Stream, which launches it.
#pragma once

#include "field/carry_chain.cuh"

namespace zkspark {

constexpr uint32_t kWarpThreads = 32;
constexpr uint32_t kBlockThreads = 128;

ZK_INLINE uint32_t threadNumber() { return blockIdx.x * kBlockThreads + threadIdx.x; }

}  // namespace zkspark

// `blocks` is how many must fit on a multiprocessor at once, which caps the registers.
#define ZK_KERNEL_FITTING(blocks) \
  extern "C" __global__ void __launch_bounds__(zkspark::kBlockThreads, blocks)
#define ZK_KERNEL extern "C" __global__ void __launch_bounds__(zkspark::kBlockThreads)
