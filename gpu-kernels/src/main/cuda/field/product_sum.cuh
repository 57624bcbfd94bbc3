// The running sum of a schoolbook multiplication with interleaved Montgomery reduction.
//
// A wide multiply-add writes an aligned pair of registers, so products that start at even words and
// at odd words are summed apart and merged at the end. Every index is a constant after unrolling,
// and only the dozen words in use at a time occupy registers.
#pragma once

#include "field/limbs.cuh"

namespace zkspark {

// Rows must come in order. `Headroom` promises that after row i the sum is below 2^(32 (N + i +
// 1)), which saves a carry in each row.
template <int N, bool Headroom>
class ProductSum {
 public:
  static_assert(N % 2 == 0, "limbs are handled in pairs");

  ProductSum() = default;

  ZK_INLINE explicit ProductSum(const Limbs<N>& start) {
#pragma unroll
    for (int i = 0; i < N; i++) words_[0][i] = start[i];
  }

  // Adds a b 2^(32 row), leaving out the limbs of `a` below `firstLimb`.
  ZK_INLINE void addRow(int row, const Limbs<N>& a, uint32_t b, int firstLimb = 0) {
    addAlternateLimbs(row, a, b, firstLimb + firstLimb % 2, false);
    addAlternateLimbs(row, a, b, firstLimb | 1, false);
  }

  // Adds the multiple of the modulus that clears word `row`, all lower words being clear.
  ZK_INLINE void reduceRow(int row, const Limbs<N>& modulus, uint32_t negatedInverse) {
    uint32_t& word = words_[row % 2][row];
    // The carry of this merge belongs to the next word, where the odd limbs' chain starts.
    if (row > 0) word = chain::add(word, words_[1 - row % 2][row], false);
    if (modulus[0] != 1 || modulus[1] != UINT32_MAX) {
      uint32_t multiplier = word * negatedInverse;
      addAlternateLimbs(row, modulus, multiplier, 1, row > 0);
      addAlternateLimbs(row, modulus, multiplier, 0, false);
      return;
    }
    // Moduli made for FFTs end like this, and products with those two limbs need no multiplier.
    uint32_t multiplier = chain::negate(word);
    uint32_t* odd = &words_[1 - row % 2][row + 1];
    odd[0] = chain::add(odd[0], word, row > 0);
    odd[1] = chain::add(odd[1], multiplier - (multiplier != 0), true);
    addAlternateLimbs(row, modulus, multiplier, 3, true);
    word = chain::add(word, multiplier, false);
    words_[row % 2][row + 1] = chain::add(words_[row % 2][row + 1], 0, true);
    addAlternateLimbs(row, modulus, multiplier, 2, true);
  }

  // The sum over 2^(32 N), once every row has been reduced.
  ZK_INLINE Limbs<N> quotient() const {
    Limbs<N> merged;
#pragma unroll
    for (int i = 0; i < N; i++) merged[i] = chain::add(words_[0][N + i], words_[1][N + i], i > 0);
    return merged;
  }

 private:
  ZK_INLINE void addAlternateLimbs(int row, const Limbs<N>& a, uint32_t b, int first, bool linked) {
    if (first >= N) return;
    uint32_t(&words)[2 * N + 1] = words_[(row + first) % 2];
#pragma unroll
    for (int i = 0; i < N; i++) {
      if (i < first || i % 2 != first % 2) continue;
      chain::multiplyAdd(words[row + i], words[row + i + 1], a[i], b, linked || i > first);
    }
    // No product has reached this word yet, so it cannot overflow.
    uint32_t& above = words[row + N + first % 2];
    if (first % 2 == 0 || !Headroom) above = chain::add(above, 0, true);
  }

  // The sum is that of the two arrays. Array k holds the products that start at words of parity k.
  uint32_t words_[2][2 * N + 1] = {};
};

}  // namespace zkspark
