// The kernels of G1.

#include "sheet.cuh"

using Group = zkspark::G1;

#include "group_kernels.cuh"
#include "msm/lookup.cuh"

// KZG commitments and proofs lie in G1, so G2 does without the kernels below.

// As finishSums, for sums that stay on the card.
ZK_KERNEL keepSums(uint32_t count, const Span<Field>* spans, uint32_t windows, uint32_t bits,
                   Xyzz<Field>* sums) {
  uint32_t sum = threadNumber();
  if (sum < count) sums[sum] = combined(spans + sum * windows, windows, bits);
}

// One thread for each point of the windows' tables.
ZK_KERNEL fillLookupTable(LookupTable<Field> table, const Affine<Field>* shiftedPoints) {
  uint32_t i = threadNumber();
  if (i < table.size * table.windows) table.fill(i % table.size, i / table.size, shiftedPoints[i]);
}

// Neighbouring threads take the same sum of different runs, and so read the same part of the table.
ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
lookUpSums(uint32_t runs, uint32_t sumsInRun, LookupTable<Field> table, DigitSource digits,
           Xyzz<Field>* sums) {
  uint32_t run = threadNumber() % runs, sum = threadNumber() / runs;
  if (sum >= sumsInRun) return;
  sums[run * sumsInRun + sum] = table.sum(sum, sumsInRun, digits, run * table.size);
}
