// One pass of Stockham's self-sorting FFT over scalars, of radix up to 1,024 (Van Loan,
// "Computational Frameworks for the Fast Fourier Transform", 1992). w_n is the root of order n.
//
// A transform of size n is a matrix of R = 2^logRadix rows. The passes before have made transforms
// of size S = 2^logDone. Column c, with k = c mod S, multiplies row r by w_(SR)^(kr), is
// transformed, and sends row r to index (c - k) R + k + r S. The first pass reads, and the last
// writes, in either order.
#pragma once

#include "fft/factors.cuh"
#include "fft/shared_tile.cuh"

namespace zkspark {

// dev.zkspark.cuda.ScalarTransformer writes the fields in this order.
struct ScalarPass {
  const Fr* from;
  Fr* to;
  PowerTable twiddles;  // of w_(SR)
  PowerTable roots;     // one level, for the tile
  Scaling before, after;
  uint32_t rows, logSize, logDone, logRadix, inputReversed, outputReversed;

  ZK_INLINE void run(SharedTile& tile) const {
    load(tile);
    __syncthreads();
    tile.transformColumns(logRadix, roots.entries, roots.levelBits);
    store(tile);
  }

 private:
  static constexpr uint32_t kCellsInThread = kTileSize / kTileThreads;

  // The column counts across all transforms of the batch.
  struct Cell {
    uint32_t row, column;
  };

  ZK_INLINE uint32_t logColumns() const { return kLogTileSize - logRadix; }
  ZK_INLINE bool exists(Cell cell) const { return cell.column < rows >> logRadix; }
  ZK_INLINE uint32_t indexInDone(Cell cell) const { return cell.column & ((1u << logDone) - 1); }

  ZK_INLINE uint32_t slot(uint32_t row, Cell cell) const {
    return row << logColumns() | cell.column & ((1u << logColumns()) - 1);
  }

  // This thread's i-th cell. Neighbouring threads go the way in which memory is contiguous.
  ZK_INLINE Cell cell(uint32_t i, bool downColumns, bool reversed) const {
    uint32_t number = i * kTileThreads + threadIdx.x, first = blockIdx.x << logColumns();
    if (downColumns)
      return {reversedIf(reversed, number & ((1u << logRadix) - 1), logRadix),
              first + (number >> logRadix)};
    return {number >> logColumns(), first + (number & ((1u << logColumns()) - 1))};
  }

  // The cell's place when each column's rows are 2^logStride apart.
  ZK_INLINE uint32_t place(Cell cell, uint32_t logStride) const {
    uint32_t low = cell.column & ((1u << logStride) - 1);
    return (cell.column - low << logRadix) + (cell.row << logStride) + low;
  }

  ZK_INLINE void load(SharedTile& tile) const {
    uint32_t logStride = logSize - logRadix;
    bool downColumns = inputReversed || logStride == 0;
    // All loads are in flight before the first product.
    Cell cells[kCellsInThread];
    Fr values[kCellsInThread];
#pragma unroll
    for (uint32_t i = 0; i < kCellsInThread; i++) {
      cells[i] = cell(i, downColumns, inputReversed);
      values[i] = exists(cells[i])
                      ? from[reversedIf(inputReversed, place(cells[i], logStride), logSize)]
                      : Fr::zero();
    }
#pragma unroll
    for (uint32_t i = 0; i < kCellsInThread; i++) {
      Fr value = logDone == 0
                     ? before.apply(values[i], place(cells[i], logStride), logSize)
                     : timesPower(values[i], twiddles, indexInDone(cells[i]) * cells[i].row);
      tile.set(slot(reversedIf(true, cells[i].row, logRadix), cells[i]), value);
    }
  }

  ZK_INLINE void store(const SharedTile& tile) const {
#pragma unroll
    for (uint32_t i = 0; i < kCellsInThread; i++) {
      Cell at = cell(i, outputReversed || logDone == 0, outputReversed);
      if (!exists(at)) continue;
      uint32_t row = place(at, logDone);
      to[reversedIf(outputReversed, row, logSize)] =
          after.apply(tile.get(slot(at.row, at)), row, logSize);
    }
  }
};

}  // namespace zkspark
