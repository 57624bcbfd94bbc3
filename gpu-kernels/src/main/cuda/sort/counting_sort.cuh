// One level of a counting sort, in which each block takes a tile of items.
//
// Scattered atomics and writes are what a card does worst, so a block first sorts its tile in
// shared memory, and then claims and writes each bin's items as one run. It does so for kLocalBins
// bins from the tile's first. Items beyond them go one by one: slower, but right for any input.
//
// A `Tile` gives item(i) for i below kTileItems, binOf(item), firstBin(), and store(place, item).
#pragma once

#include "msm/entries.cuh"
#include "sort/prefix_sum.cuh"

namespace zkspark {

constexpr uint32_t kItemsInThread = 8;
constexpr uint32_t kBinsInThread = 4;
constexpr uint32_t kTileItems = kItemsInThread * kSortThreads;
constexpr uint32_t kLocalBins = kBinsInThread * kSortThreads;

struct alignas(8) SortItem {
  uint32_t bucket;
  Entry entry;

  static ZK_INLINE SortItem none() { return {UINT32_MAX, {}}; }
  ZK_INLINE bool exists() const { return bucket != UINT32_MAX; }
};

// The i-th of this thread's items or bins, such that a warp's are consecutive.
ZK_INLINE uint32_t striped(uint32_t i) { return i * kSortThreads + threadIdx.x; }

// Reads this thread's items, while the block zeroes its counters.
template <class Tile>
ZK_INLINE void beginTile(const Tile& tile, SortItem (&items)[kItemsInThread], uint32_t* local) {
#pragma unroll
  for (uint32_t i = 0; i < kItemsInThread; i++) items[i] = tile.item(striped(i));
#pragma unroll
  for (uint32_t i = 0; i < kBinsInThread; i++) local[striped(i)] = 0;
  __syncthreads();
}

// Adds the tile's number of items in each bin to `counts`.
template <class Tile>
ZK_INLINE void countTile(const Tile& tile, uint32_t* counts) {
  __shared__ uint32_t local[kLocalBins];
  uint32_t firstBin = tile.firstBin();
  SortItem items[kItemsInThread];
  beginTile(tile, items, local);
#pragma unroll
  for (const SortItem& item : items) {
    if (!item.exists()) continue;
    uint32_t bin = tile.binOf(item);
    if (bin - firstBin < kLocalBins) {
      atomicAdd(&local[bin - firstBin], 1);
    } else {
      atomicAdd(&counts[bin], 1);
    }
  }
  __syncthreads();
#pragma unroll
  for (uint32_t i = 0; i < kBinsInThread; i++) {
    uint32_t count = local[striped(i)];
    if (count > 0) atomicAdd(&counts[firstBin + striped(i)], count);
  }
}

// Stores the tile's items at their bins' cursors, and advances those.
template <class Tile>
ZK_INLINE void placeTile(const Tile& tile, uint32_t* cursors) {
  // For each bin: its count, then its start in `sorted`, then the distance from there to its place.
  __shared__ alignas(16) uint32_t local[kLocalBins];
  __shared__ SortItem sorted[kTileItems];
  uint32_t firstBin = tile.firstBin();
  SortItem items[kItemsInThread];
  beginTile(tile, items, local);

  uint32_t ranks[kItemsInThread];
#pragma unroll
  for (uint32_t i = 0; i < kItemsInThread; i++) {
    if (!items[i].exists()) continue;
    uint32_t bin = tile.binOf(items[i]);
    if (bin - firstBin < kLocalBins) {
      ranks[i] = atomicAdd(&local[bin - firstBin], 1);
    } else {
      tile.store(atomicAdd(&cursors[bin], 1), items[i]);
      items[i] = SortItem::none();
    }
  }
  __syncthreads();

  uint32_t claimed[kBinsInThread], inThread = 0;
  uint32_t* consecutive = local + threadIdx.x * kBinsInThread;
#pragma unroll
  for (uint32_t i = 0; i < kBinsInThread; i++) {
    uint32_t count = local[striped(i)];
    claimed[i] = count > 0 ? atomicAdd(&cursors[firstBin + striped(i)], count) : 0;
    inThread += consecutive[i];
  }
  BlockSum starts = sumOverBlock(inThread);
#pragma unroll
  for (uint32_t i = 0; i < kBinsInThread; i++) {
    uint32_t count = consecutive[i];
    consecutive[i] = starts.before;
    starts.before += count;
  }
  __syncthreads();

#pragma unroll
  for (uint32_t i = 0; i < kItemsInThread; i++) {
    if (items[i].exists()) sorted[local[tile.binOf(items[i]) - firstBin] + ranks[i]] = items[i];
  }
  __syncthreads();
#pragma unroll
  for (uint32_t i = 0; i < kBinsInThread; i++) local[striped(i)] = claimed[i] - local[striped(i)];
  __syncthreads();

  for (uint32_t at = threadIdx.x; at < starts.total; at += kSortThreads) {
    tile.store(at + local[tile.binOf(sorted[at]) - firstBin], sorted[at]);
  }
}

}  // namespace zkspark
