// The additions of an MSM, sorted by bucket.
#pragma once

#include "field/carry_chain.cuh"

namespace zkspark {

// One addition: a point's index, with the top bit set if it is to be negated.
struct Entry {
  // Indices from here on name sums of pairs: see pair_round.cuh.
  static constexpr uint32_t kFirstSum = 15u << 27;

  uint32_t packed;

  static ZK_INLINE Entry of(uint32_t point, bool negate) {
    return {point | uint32_t{negate} << 31};
  }
  ZK_INLINE uint32_t point() const { return packed & ~(1u << 31); }
  ZK_INLINE bool negate() const { return packed >> 31; }
  ZK_INLINE Entry negatedIf(bool negate) const { return {packed ^ uint32_t{negate} << 31}; }
};

// Entries in order of bucket: those of bucket b end before ends[b].
struct SortedEntries {
  Entry* entries;
  const uint32_t* ends;
  uint32_t buckets;

  ZK_INLINE uint32_t size() const { return ends[buckets - 1]; }
  ZK_INLINE uint32_t start(uint32_t bucket) const { return bucket == 0 ? 0 : ends[bucket - 1]; }

  // The bucket of entry `at`, which is `first` or a later one. The search is exponential, because
  // that bucket is usually the next, but may follow millions of empty ones.
  ZK_INLINE uint32_t bucketOf(uint32_t at, uint32_t first) const {
    uint32_t last = first;
    for (uint32_t step = 1; ends[last] <= at; step *= 2) {
      first = last + 1;
      last = min(last + step, buckets - 1);
    }
    while (first < last) {
      uint32_t middle = (first + last) / 2;
      if (ends[middle] <= at) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    return first;
  }
};

}  // namespace zkspark
