// How kernels are declared. The host reads a kernel's block size from its launch bounds.
#pragma once

#include "field/carry_chain.cuh"

namespace zkspark {

constexpr uint32_t kWarpThreads = 32;
constexpr uint32_t kBlockThreads = 128;

ZK_INLINE uint32_t threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }

}  // namespace zkspark

// Takes the threads in a block and, to cap the registers, the blocks that a multiprocessor must
// fit.
#define ZK_KERNEL_WITH(...) extern "C" __global__ void __launch_bounds__(__VA_ARGS__)
#define ZK_KERNEL ZK_KERNEL_WITH(zkspark::kBlockThreads)
