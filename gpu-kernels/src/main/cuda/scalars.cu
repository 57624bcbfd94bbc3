// The kernels that need no group: scalars to and from bytes, and their digits sorted by bucket.

#include "codec/scalar_codec.cuh"
#include "launch.cuh"
#include "msm/chacha.cuh"
#include "msm/pair_round.cuh"
#include "sort/tiles.cuh"

using namespace zkspark;

// Leaves a plain integer in each slot.
ZK_KERNEL decodeScalars(uint32_t rows, Fr::Integer* slots, const ScalarLayout* layouts, bool reduce,
                        FirstFault* firstFault) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  Fr::Integer scalar = slots[row];
  Fault fault = decodeScalar(scalar, layouts[row], reduce);
  if (fault != Fault::kNone) firstFault->report(row, fault);
  slots[row] = scalar;
}

// Null `positions` take the scalars in order.
ZK_KERNEL encodeScalars(uint32_t rows, const Fr::Integer* scalars, const uint32_t* positions,
                        ScalarLayout layout, Fr::Integer* encoded) {
  uint32_t row = threadNumber();
  if (row < rows) encoded[row] = encodeScalar(scalars[positions ? positions[row] : row], layout);
}

// Moves rows of `width` vectors each, whatever they hold, to their positions.
ZK_KERNEL scatterRows(uint32_t rows, uint32_t width, const uint4* from, const uint32_t* positions,
                      uint4* to) {
  uint32_t i = threadNumber();
  if (i < rows * width) to[size_t{positions[i / width]} * width + i % width] = from[i];
}

// dev.zkspark.compute.Regrouping, over rows of `width` vectors each.
ZK_KERNEL regroupRows(uint32_t rows, uint32_t width, const uint4* from, uint32_t fromLength,
                      uint32_t parts, uint32_t kept, uint32_t toLength, uint4* to) {
  uint32_t i = threadNumber();
  if (i >= rows * width) return;
  uint32_t part = i / width / toLength, index = i / width % toLength;
  size_t source = part / parts * fromLength + index * parts + part % parts;
  to[i] = index < kept ? from[source * width + i % width] : uint4{};
}

// The rows are vectors of `size` scalars. Scalar i of a vector multiplies base i, and belongs to
// that vector's MSM number i % sums.
ZK_KERNEL labelRows(uint32_t rows, uint32_t size, uint32_t sums, uint32_t* keys,
                    uint32_t* positions) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  keys[row] = row / size * sums + row % sums;
  positions[row] = row % size;
}

ZK_KERNEL centreScalars(uint32_t rows, const Fr::Integer* scalars, uint32_t* words,
                        uint32_t stride) {
  uint32_t row = threadNumber();
  if (row < rows) DigitSource{words, stride}.store(row, scalars[row]);
}

// Fills the lowest words of each row with secret random bits, for the subgroup check.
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

// Counts each bucket's entries after a round of pair sums. One more counter follows, so that the
// prefix sum leaves each bucket's end in the next counter.
ZK_KERNEL countHalves(SortedEntries sorted, uint32_t* counts) {
  uint32_t bucket = threadNumber();
  if (bucket > sorted.buckets) return;
  counts[bucket] =
      bucket < sorted.buckets ? (sorted.ends[bucket] - sorted.start(bucket) + 1) / 2 : 0;
}

ZK_KERNEL planPairs(PairRound round) { round.plan(threadNumber()); }
