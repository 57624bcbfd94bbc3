#include "curve/bls12_381.cuh"

using Group = zkspark::G1;
constexpr int kResidentBlocks = 3;

#include "group_kernels.cuh"
