// The kernels that need no group: scalars from bytes, and their digits sorted by bucket.

#include "codec/scalar_codec.cuh"
#include "launch.cuh"
#include "msm/chacha.cuh"
#include "sort/tiles.cuh"

using namespace zkspark;

ZK_KERNEL decodeScalars(uint32_t rows, const uint8_t* slots, const ScalarLayout* layouts,
                        bool reduce, uint32_t* words, uint32_t stride, FirstFault* firstFault) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  Fr::Integer scalar;
  Fault fault = decodeScalar(slots + row * sizeof scalar, layouts[row], reduce, scalar);
  if (fault != Fault::kNone) firstFault->report(row, fault);
  DigitSource{words, stride}.store(row, scalar);
}

// Fills the lowest words of each row with bits that no one without the key can foresee.
ZK_KERNEL drawScalars(uint32_t rows, Limbs<8> key, uint32_t wordsInRow, uint32_t* words,
                      uint32_t stride) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  Limbs<16> block = chachaBlock(key, row);
#pragma unroll
  for (uint32_t i = 0; i < Fr::kLimbs; i++) {
    if (i < wordsInRow) DigitSource{words, stride}.word(row, i) = block[i];
  }
}

// Each level of the sort counts, takes a prefix sum, and places, which leaves each counter at the
// end of its bin. Zero digits are dropped, so the second level reads its size from the first.

ZK_KERNEL_WITH(kSortThreads) countDigits(DigitTile tile, uint32_t* counts) {
  countTile(tile, counts);
}

ZK_KERNEL_WITH(kSortThreads) placeDigits(DigitTile tile, uint32_t* cursors) {
  placeTile(tile, cursors);
}

ZK_KERNEL_WITH(kSortThreads)
countItems(const SortItem* items, const uint32_t* size, uint32_t* counts) {
  BinnedTile tile{items, *size, nullptr};
  if (!tile.isEmpty()) countTile(tile, counts);
}

ZK_KERNEL_WITH(kSortThreads)
placeItems(const SortItem* items, const uint32_t* size, uint32_t* cursors, Entry* entries) {
  BinnedTile tile{items, *size, entries};
  if (!tile.isEmpty()) placeTile(tile, cursors);
}

ZK_KERNEL_WITH(kSortThreads) sumTiles(const uint32_t* counters, uint32_t size, uint32_t* tileSums) {
  uint32_t first = blockIdx.x * kTileItems;
  uint32_t sum = sumOfRange(counters, first, min(first + kTileItems, size));
  if (threadIdx.x == 0) tileSums[blockIdx.x] = sum;
}

// There are few tiles, so each block adds up the sums of those before it.
ZK_KERNEL_WITH(kSortThreads)
scanTiles(uint32_t* counters, uint32_t size, const uint32_t* tileSums) {
  uint32_t first = blockIdx.x * kTileItems;
  scanRange(counters, first, min(first + kTileItems, size), sumOfRange(tileSums, 0, blockIdx.x));
}
