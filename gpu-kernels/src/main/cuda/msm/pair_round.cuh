// A round of pair sums halves every bucket's entries: two neighbours become one entry that names
// their sum, and an odd entry passes on as it is. This file plans a round, and does no arithmetic.
#pragma once

#include "launch.cuh"
#include "msm/entries.cuh"

namespace zkspark {

// The left entry is never negated: its sign goes to the entry that names the sum.
struct alignas(8) Pair {
  Entry left, right;
};

// dev.zkspark.cuda.PairRounds writes the fields in this order.
struct PairRound {
  static constexpr uint32_t kEntriesInThread = 16;

  SortedEntries before, after;
  const uint32_t* firstSize;  // the entries before the first round
  Pair* pairs;                // the operands of each sum, for all rounds

  // This round makes the sums from firstSum() and below stopSum(). Each sum removes one entry, so
  // the entries lost since the first round count the sums made.
  ZK_INLINE uint32_t firstSum() const { return *firstSize - before.size(); }
  ZK_INLINE uint32_t stopSum() const { return *firstSize - after.size(); }

  // Writes this thread's share of the entries of `after`, and their pairs.
  ZK_INLINE void plan(uint32_t thread) const {
    uint32_t lane = thread % kWarpThreads, first = (thread - lane) * kEntriesInThread;
    uint32_t stop = min(first + kEntriesInThread * kWarpThreads, after.size());
    uint32_t earlierSums = firstSum(), bucket = 0;
    for (uint32_t at = first + lane; at < stop; at += kWarpThreads) {
      bucket = after.bucketOf(at, bucket);
      uint32_t from = before.start(bucket) + 2 * (at - after.start(bucket));
      Entry entry = before.entries[from];
      if (from + 1 < before.ends[bucket]) {
        uint32_t sum = earlierSums + from - at;
        bool negate = entry.negate();
        pairs[sum] = {entry.negatedIf(negate), before.entries[from + 1].negatedIf(negate)};
        entry = Entry::of(Entry::kFirstSum + sum, negate);
      }
      after.entries[at] = entry;
    }
  }
};

}  // namespace zkspark
