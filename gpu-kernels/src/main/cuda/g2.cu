// The kernels of G2.

#include "sheet.cuh"

using Group = zkspark::G2;

#include "group_kernels.cuh"
