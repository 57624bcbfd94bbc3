// The FFT and other steps over scalars, and the tables and weights that transforms of every kind
// use.

#include "fft/scalar_pass.cuh"
#include "launch.cuh"
#include "matrix/matrix.cuh"

using namespace zkspark;

// The entries of a PowerTable. Its constant goes into the lowest level.
ZK_KERNEL fillPowers(uint32_t count, uint32_t levelBits, Fr constant, Fr base, Fr* entries) {
  uint32_t i = threadNumber();
  if (i >= count) return;
  uint32_t level = i >> levelBits;
  Fr entry = level == 0 ? constant : Fr::one();
  for (uint64_t exponent = uint64_t{i - (level << levelBits)} << level * levelBits; exponent != 0;
       exponent /= 2) {
    if (exponent % 2 == 1) entry = entry * base;
    base = base.squared();
  }
  entries[i] = entry;
}

ZK_KERNEL_WITH(kTileThreads, 3) transformScalars(ScalarPass pass) {
  __shared__ SharedTile tile;
  pass.run(tile);
}

// Gives plain integers. Each thread takes every `threads`-th row, under one inversion.
ZK_KERNEL weigh(uint32_t threads, uint32_t rows, Weights weights, Fr* values) {
  if (threadNumber() >= threads) return;
  invertEach<Fr>(
      threadNumber(), threads, rows, [&](uint32_t row) { return weights.denominator(row); },
      [=](uint32_t row) -> Fr& { return values[row]; },
      [&](uint32_t row, const Fr& inverse) {
        values[row] = weights.timesNumerator({inverse.toInteger()}, row);
      });
}

// Adds the products of plain integers to one plain sum for each thread.
ZK_KERNEL addProducts(uint32_t threads, uint32_t rows, const Fr* left, const Fr* right, Fr* sums) {
  if (threadNumber() >= threads) return;
  Fr sum = Fr::zero();
  for (uint32_t row = threadNumber(); row < rows; row += threads)
    sum = sum + left[row] * right[row];
  // Each product was divided by R.
  sums[threadNumber()] = sums[threadNumber()] + Fr::fromInteger(sum.limbs);
}

// Horner's rule leaves the quotient by X - z in place of a polynomial's plain coefficients, and
// the plain remainder in place of z. One thread is enough: the MSM that follows costs
// two hundred times as many products.
ZK_KERNEL dividePolynomials(uint32_t count, uint32_t size, Fr* coefficients, Fr* zs) {
  uint32_t polynomial = threadNumber();
  if (polynomial >= count) return;
  Fr* own = coefficients + size_t{polynomial} * size;
  Fr z = zs[polynomial], value = Fr::zero();
#pragma unroll 1
  for (uint32_t i = size; i-- > 0;) {
    Fr coefficient = own[i];
    own[i] = value;
    value = value * z + coefficient;
  }
  zs[polynomial] = value;
}

// Both take and give plain integers.
ZK_KERNEL multiplyEach(uint32_t rows, Fr* left, const Fr* right) {
  uint32_t row = threadNumber();
  if (row < rows) left[row] = Fr::fromInteger(left[row].limbs) * right[row];
}

ZK_KERNEL subtractEach(uint32_t rows, Fr* left, const Fr* right) {
  uint32_t row = threadNumber();
  if (row < rows) left[row] = left[row] - right[row];
}

// Adds each term times its element of x, over R, to its row's sum. An index below the block's first
// wraps round to beyond its last.
ZK_KERNEL addTerms(Matrix matrix, uint32_t firstRow, const Fr* x, uint32_t firstColumn,
                   uint32_t columns, RowSums sums) {
  uint32_t term = threadNumber();
  if (term >= matrix.terms) return;
  uint32_t row = matrix.rows[term] - firstRow;
  if (row >= sums.rows) return;
  uint32_t column = matrix.columns[term] - firstColumn;
  if (column < columns) sums.add(row, matrix.values[term] * x[column]);
}

ZK_KERNEL addRowSums(RowSums sums, Fr factor, Fr* target) {
  uint32_t row = threadNumber();
  if (row < sums.rows) target[row] = target[row] + factor * sums.total(row);
}
