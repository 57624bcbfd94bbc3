// The two levels that sort digits by bucket: first into coarse bins of buckets, then within those.
#pragma once

#include "msm/digits.cuh"
#include "sort/counting_sort.cuh"

namespace zkspark {

// A coarse bin has half of kLocalBins buckets, so that a tile may straddle two.
constexpr uint32_t kLogBucketsInBin = 10;
static_assert(2 << kLogBucketsInBin == kLocalBins);

// The digits of kTileItems rows, in one window. The grid is as high as there are windows.
// dev.zkspark.cuda.Sorter writes the fields in this order.
struct DigitTile {
  DigitSource digits;
  const uint32_t* keys;       // null if every key is 0
  const uint32_t* positions;  // null if each row has the point of its own number
  SortItem* items;
  uint32_t firstRow, stopRow;
  uint32_t firstKey, keyCount;
  uint32_t bits, firstWindow;
  // If not 0, window w has its own multiples of the points, w strides on, and a key has one set.
  uint32_t tableStride;

  ZK_INLINE SortItem item(uint32_t i) const {
    // Every load is made, even past the end, so that they can all be in flight together.
    uint32_t row = min(rowOf(i), stopRow - 1), key = keyOf(row), window = firstWindow + ownWindow();
    int32_t digit = digits.digit(row, window, bits);
    uint32_t point = (positions ? positions[row] : row) + window * tableStride;
    if (rowOf(i) >= stopRow || key >= keyCount || digit == 0) return SortItem::none();
    return {firstBucket(key) + abs(digit) - 1, Entry::of(point, digit < 0)};
  }

  ZK_INLINE uint32_t binOf(const SortItem& item) const { return item.bucket >> kLogBucketsInBin; }

  ZK_INLINE uint32_t firstBin() const {
    uint32_t key = keyOf(rowOf(0));
    return key < keyCount ? firstBucket(key) >> kLogBucketsInBin : 0;
  }

  ZK_INLINE void store(uint32_t place, const SortItem& item) const { items[place] = item; }

 private:
  // Blocks start in the order of this number. Consecutive ones take the windows of the same rows,
  // so that all but the first find those rows in the L2 cache.
  static ZK_INLINE uint32_t blockNumber() { return blockIdx.y * gridDim.x + blockIdx.x; }
  static ZK_INLINE uint32_t ownWindow() { return blockNumber() % gridDim.y; }

  ZK_INLINE uint32_t rowOf(uint32_t i) const {
    return firstRow + blockNumber() / gridDim.y * kTileItems + i;
  }

  ZK_INLINE uint32_t keyOf(uint32_t row) const { return (keys ? keys[row] : 0) - firstKey; }

  ZK_INLINE uint32_t firstBucket(uint32_t key) const {
    return (tableStride ? key : key * gridDim.y + ownWindow()) << (bits - 1);
  }
};

// Items that are already in order of coarse bin.
struct BinnedTile {
  const SortItem* items;
  uint32_t size;
  Entry* entries;

  ZK_INLINE bool isEmpty() const { return start() >= size; }

  ZK_INLINE SortItem item(uint32_t i) const {
    return start() + i < size ? items[start() + i] : SortItem::none();
  }

  ZK_INLINE uint32_t binOf(const SortItem& item) const { return item.bucket; }

  ZK_INLINE uint32_t firstBin() const {
    return items[start()].bucket >> kLogBucketsInBin << kLogBucketsInBin;
  }

  ZK_INLINE void store(uint32_t place, const SortItem& item) const { entries[place] = item.entry; }

 private:
  ZK_INLINE uint32_t start() const { return blockIdx.x * kTileItems; }
};

}  // namespace zkspark
