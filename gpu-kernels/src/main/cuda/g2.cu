#include "curve/bls12_381.cuh"

using Group = zkspark::G2;
constexpr int kResidentBlocks = 2;

#include "group_kernels.cuh"
