// MSMs that are too short to fill buckets, over fixed points. A table holds every multiple that a
// digit can ask for, so a digit costs one addition, and nothing is sorted or reduced.
#pragma once

#include "curve/points.cuh"
#include "msm/digits.cuh"

namespace zkspark {

// dev.zkspark.cuda.LookupTable writes the fields in this order.
template <class Field>
struct LookupTable {
  Affine<Field>* entries;
  uint32_t size, windows, bits;

  // `unit` is the base times 2^(window bits).
  ZK_INLINE void fill(uint32_t base, uint32_t window, const Affine<Field>& unit) const {
    Affine<Field>* multiples = multiplesOf(base, window);
    Xyzz<Field> step = Xyzz<Field>::from(unit), next = step, group[kSharingInversion];
#pragma unroll 1
    for (uint32_t first = 0; first < magnitudes(); first += kSharingInversion) {
      uint32_t count = min(kSharingInversion, magnitudes() - first);
#pragma unroll 1
      for (uint32_t i = 0; i < count; i++) {
        group[i] = next;
        addInto(next, step);
      }
      toAffineEach(0, 1, count, group,
                   [=](uint32_t i) -> Affine<Field>& { return multiples[first + i]; });
    }
  }

  // The MSM of every `step`-th base from `first`. Base i has the scalar of row firstRow + i.
  ZK_INLINE Xyzz<Field> sum(uint32_t first, uint32_t step, const DigitSource& digits,
                            uint32_t firstRow) const {
    Xyzz<Field> total = Xyzz<Field>::infinity();
#pragma unroll 1
    for (uint32_t base = first; base < size; base += step) {
      int32_t next = digits.digit(firstRow + base, 0, bits);
#pragma unroll 1
      for (uint32_t window = 0; window < windows; window++) {
        // Reading a digit ahead leaves one wait for memory in each addition, rather than two.
        int32_t digit = next;
        next = digits.digit(firstRow + base, min(window + 1, windows - 1), bits);
        if (digit == 0) continue;
        Affine<Field> point = multiplesOf(base, window)[abs(digit) - 1];
        total += point.negatedIf(digit < 0);
      }
    }
    return total;
  }

 private:
  // These points lie on a thread's stack, which the driver reserves for every possible thread.
  static constexpr uint32_t kSharingInversion = 16;

  ZK_INLINE uint32_t magnitudes() const { return 1u << (bits - 1); }
  ZK_INLINE Affine<Field>* multiplesOf(uint32_t base, uint32_t window) const {
    return entries + (size_t{base} * windows + window) * magnitudes();
  }
};

}  // namespace zkspark
