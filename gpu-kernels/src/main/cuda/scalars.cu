// The kernels that need no group: scalars from bytes, and their digits sorted by bucket.

#include "codec/scalar_codec.cuh"
#include "launch.cuh"
#include "msm/chacha.cuh"
#include "msm/digits.cuh"
#include "msm/entries.cuh"
#include "msm/prefix_sum.cuh"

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

// Takes one place from counters[bucket] for each thread that wants one. Threads of a warp that
// share a bucket share an atomic, or equal scalars would queue at one address.
ZK_INLINE uint32_t takePlace(bool wanted, uint32_t* counters, uint32_t bucket) {
  uint32_t wanting = __ballot_sync(UINT32_MAX, wanted);
  if (!wanted) return 0;
  uint32_t peers = __match_any_sync(wanting, bucket);
  uint32_t rank = __popc(peers & ((1u << threadIdx.x % kWarpThreads) - 1));
  uint32_t first = rank == 0 ? atomicAdd(&counters[bucket], __popc(peers)) : 0;
  return __shfl_sync(wanting, first, __ffs(peers) - 1) + rank;
}

// Both passes of a counting sort. Without `entries` it counts each bucket's digits; after a prefix
// sum it places them, which leaves each counter at its bucket's end.
//
// Null `keys` make every row's key 0, and null `positions` pair each row with the point of its own
// number. With a `tableStride`, window w's multiples of the points lie w strides on, and a key's
// windows share one set of buckets. The grid's height spreads the windows: when each has its own
// blocks, one window's counters and entries are in use at a time, and they stay in the cache.
ZK_KERNEL placeDigits(uint32_t rows, uint32_t* words, uint32_t stride, const uint32_t* keys,
                      const uint32_t* positions, uint32_t firstPosition, uint32_t firstKey, uint32_t keyCount,
                      uint32_t bits, uint32_t firstWindow, uint32_t windows, uint32_t tableStride,
                      uint32_t* counters, Entry* entries) {
  uint32_t row = min(threadNumber(), rows - 1);
  uint32_t key = (keys ? keys[row] : 0) - firstKey;
  bool included = threadNumber() < rows && key < keyCount;
  uint32_t position = positions ? positions[row] : firstPosition + row;

  for (uint32_t window = blockIdx.y; window < windows; window += gridDim.y) {
    int32_t digit = included ? DigitSource{words, stride}.digit(row, firstWindow + window, bits) : 0;
    uint32_t set = tableStride ? key : key * windows + window;
    uint32_t place = takePlace(digit != 0, counters, (set << (bits - 1)) + abs(digit) - 1);
    if (entries && digit != 0) {
      entries[place] = Entry::of(position + (firstWindow + window) * tableStride, digit < 0);
    }
  }
}

ZK_KERNEL sumTiles(const uint32_t* counters, uint32_t size, uint32_t tileSize, uint32_t* tileSums) {
  uint32_t first = blockIdx.x * tileSize;
  uint32_t sum = sumOfRange(counters, first, min(first + tileSize, size));
  if (threadIdx.x == 0) tileSums[blockIdx.x] = sum;
}

// There are few tiles, so each block adds up the sums of those before it.
ZK_KERNEL scanTiles(uint32_t* counters, uint32_t size, uint32_t tileSize, const uint32_t* tileSums) {
  uint32_t first = blockIdx.x * tileSize;
  scanRange(counters, first, min(first + tileSize, size), sumOfRange(tileSums, 0, blockIdx.x));
}
