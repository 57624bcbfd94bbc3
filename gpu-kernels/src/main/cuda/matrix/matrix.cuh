// A sparse matrix of scalars, and the sums of its rows' products with a vector.
#pragma once

#include "sheet.cuh"

namespace zkspark {

// Terms in any order. The values are plain integers.
struct Matrix {
  const uint32_t* rows;
  const uint32_t* columns;
  const Fr* values;
  uint32_t terms;
};

// One sum of scalars for each row, to which any thread may add at any time. Each limb is summed by
// itself in 64 bits, so that no carry passes until the end. A row of a million terms thus costs no
// more than a million rows of one.
struct RowSums {
  unsigned long long* limbs;
  uint32_t rows;

  ZK_INLINE void add(uint32_t row, const Fr& value) const {
#pragma unroll
    for (int i = 0; i < Fr::kLimbs; i++) atomicAdd(&limb(row, i), value.limbs[i]);
  }

  // The row's sum times R.
  ZK_INLINE Fr total(uint32_t row) const {
    Fr::Integer low, high{};
    uint64_t carry = 0;
#pragma unroll
    for (int i = 0; i < Fr::kLimbs; i++) {
      carry += limb(row, i);
      low[i] = static_cast<uint32_t>(carry);
      carry >>= 32;
    }
    high[0] = static_cast<uint32_t>(carry);
    return Fr::fromInteger(low) + Fr::fromInteger(Fr::fromInteger(high).limbs);
  }

 private:
  ZK_INLINE unsigned long long& limb(uint32_t row, int i) const {
    return limbs[size_t{rows} * i + row];
  }
};

}  // namespace zkspark
