// The factors of a transform's elements, from tables of powers. Tables hold Montgomery forms, so a
// product with one is in the form of its other factor: scalar data stays plain throughout.
#pragma once

#include "sheet.cuh"

namespace zkspark {

// Reverses the low `bits` bits, if asked.
ZK_INLINE uint32_t reversedIf(bool reverse, uint32_t value, uint32_t bits) {
  if (!reverse || bits == 0) return value;
  uint32_t low = value & UINT32_MAX >> (32 - bits);
  return (value ^ low) | __brev(low) >> (32 - bits);
}

// Gives constant base^e as a product of one entry from each level, which takes levelBits bits of e.
// A table with no levels gives one.
// dev.zkspark.cuda.PowerTable writes the fields in this order.
struct PowerTable {
  const Fr* entries;
  uint32_t levels, levelBits;
};

__device__ __noinline__ inline Fr timesPower(Fr value, PowerTable table, uint32_t exponent) {
#pragma unroll 1
  for (uint32_t level = 0; level < table.levels; level++, exponent >>= table.levelBits) {
    uint32_t entry = level << table.levelBits | exponent & ((1u << table.levelBits) - 1);
    value = value * loadWhole(table.entries + entry);
  }
  return value;
}

// dev.zkspark.compute.Scaling, as dev.zkspark.cuda.Factors writes it.
struct Scaling {
  PowerTable perIndex, perLine, perProduct;
  uint32_t firstLine, logLines, linesReversed;

  ZK_INLINE bool isNone() const {
    return perIndex.levels + perLine.levels + perProduct.levels == 0;
  }

  // `row` counts through a batch of transforms of 2^logSize elements each.
  ZK_INLINE Fr apply(Fr value, uint32_t row, uint32_t logSize) const {
    if (isNone()) return value;
    uint32_t index = row & ((1u << logSize) - 1);
    uint32_t line = reversedIf(linesReversed, firstLine + (row >> logSize), logLines);
    value = timesPower(value, perIndex, index);
    value = timesPower(value, perLine, line);
    return timesPower(value, perProduct, line * index);
  }
};

// dev.zkspark.compute.Weights, as dev.zkspark.cuda.Factors writes it.
struct Weights {
  PowerTable perIndex, perRun, poleTimesRoot;
  uint64_t firstPosition;
  uint32_t logSize, reversed;

  ZK_INLINE Fr timesNumerator(Fr value, uint32_t row) const {
    value = timesPower(value, perRun, (firstPosition + row) >> logSize);
    return timesPower(value, perIndex, index(row));
  }

  ZK_INLINE Fr denominator(uint32_t row) const {
    return Fr::one() - timesPower(Fr::one(), poleTimesRoot, index(row));
  }

 private:
  ZK_INLINE uint32_t index(uint32_t row) const {
    return reversedIf(reversed, (firstPosition + row) & ((uint64_t{1} << logSize) - 1), logSize);
  }
};

}  // namespace zkspark
