// The running sum of a schoolbook multiplication with interleaved Montgomery reduction (Montgomery,
// "Modular multiplication without trial division", 1985). m is the modulus, and R = 2^(32 N).
//
// A wide multiply-add writes an aligned pair of registers. So the products that start at even words
// and those that start at odd words have an accumulator each, and the two are merged at the end.
// This technique follows Supranational's sppark. Every index is a constant after unrolling, and
// only the words in use at a time occupy registers.
#pragma once

#include "field/constants.cuh"

namespace zkspark {

// value mod modulus, for a value below twice the modulus.
template <int N>
ZK_INLINE Limbs<N> reducedOnce(const Limbs<N>& value, const Limbs<N>& modulus) {
  Limbs<N> lowered = value;
  bool wasReduced = lowered.subtractBorrows(modulus);
  return select(wasReduced, value, lowered);
}

// Row i of a product a b is a times limb i of b. Rows must be added and reduced in order, and their
// total must be below m R. The numbers `a` of one row may add up to `Moduli` times m.
template <class Prime, int Moduli>
class ProductSum {
  static constexpr int N = Prime::kLimbs;
  static_assert(N % 2 == 0, "limbs are handled in pairs");

 public:
  ProductSum() = default;

  ZK_INLINE explicit ProductSum(const Limbs<N>& start) {
#pragma unroll
    for (int i = 0; i < N; i++) words_[0][i] = start[i];
  }

  // Adds a b 2^(32 row), leaving out the limbs of `a` below `firstLimb`.
  ZK_INLINE void addRow(int row, const Limbs<N>& a, uint32_t b, int firstLimb = 0) {
    addAlternateLimbs(row, a, b, firstLimb | 1, false);
    addAlternateLimbs(row, a, b, firstLimb + firstLimb % 2, false);
  }

  // Adds the multiple of m that makes word `row` zero. The lower words are zero already.
  ZK_INLINE void reduceRow(int row) {
    uint32_t& word = words_[row % 2][row];
    // The carry of this merge goes on into the next word.
    if (row > 0) word = chain::add(word, words_[1 - row % 2][row], false);
    if constexpr (kSubtracts) {
      // Subtracts word m, as word (R - m) now and -word R in quotient(). The two low limbs of R - m
      // make 2^32 - 1, so their product just moves the word up by one place.
      constexpr Limbs<N> complement = constants::complement(Prime::modulus());
      uint32_t& next = words_[1 - row % 2][row + 1];
      next = chain::add(next, word, row > 0);
      addAlternateLimbs(row, complement, word, 2, true);
      addAlternateLimbs(row, complement, word, 3, false);
    } else {
      constexpr Limbs<N> modulus = Prime::modulus();
      constexpr uint32_t negatedInverse = 0 - constants::wrappingInverse(modulus[0]);
      uint32_t multiplier = word * negatedInverse;
      addAlternateLimbs(row, modulus, multiplier, 1, row > 0);
      addAlternateLimbs(row, modulus, multiplier, 0, false);
    }
  }

  // The sum divided by R, modulo m and below it, once every row has been reduced.
  ZK_INLINE Limbs<N> quotient() const {
    constexpr Limbs<N> modulus = Prime::modulus();
    Limbs<N> high, multipliers;
#pragma unroll
    for (int i = 0; i < N; i++) {
      high[i] = chain::add(words_[0][N + i], words_[1][N + i], i > 0);
      multipliers[i] = words_[i % 2][i];
    }
    if constexpr (!kSubtracts) return reducedOnce(high, modulus);
    bool overflowed = !kHeadroom && chain::add(words_[0][2 * N], words_[1][2 * N], true) != 0;
    bool negative = high.subtractBorrows(multipliers) && !overflowed;
    return high.plusIf(negative, modulus);
  }

 private:
  // A modulus that ends in these limbs, as BLS12-381's r does, needs two products fewer in a row.
  static constexpr bool kSubtracts = Prime::modulus()[0] == 1 && Prime::modulus()[1] == UINT32_MAX;

  // Whether after row i the sum is below 2^(32 (N + i + 1)), which saves a carry in each row.
  static constexpr bool kHeadroom =
      kSubtracts ? Moduli == 1 : Prime::modulus()[N - 1] < UINT32_MAX / (Moduli + 1);

  // Adds b times every second limb of `a` from `first`, as one carry chain in one accumulator.
  ZK_INLINE void addAlternateLimbs(int row, const Limbs<N>& a, uint32_t b, int first, bool linked) {
    if (first >= N) return;
    uint32_t(&words)[2 * N + 1] = words_[(row + first) % 2];
#pragma unroll
    for (int i = 0; i < N; i++) {
      if (i < first || i % 2 != first % 2) continue;
      chain::multiplyAdd(words[row + i], words[row + i + 1], a[i], b, linked || i > first);
    }
    // With headroom, the odd limbs' chain has no carry, and its top word can take the even limbs'.
    // Without, a carry goes to a word that no product has reached. Neither can overflow.
    if (kHeadroom && first % 2 == 1) return;
    uint32_t& above = kHeadroom ? words_[1 - row % 2][row + N] : words[row + N + first % 2];
    above = chain::add(above, 0, true);
  }

  // The sum is that of the two arrays. Array k holds the products that start at words of parity k.
  uint32_t words_[2][2 * N + 1] = {};
};

}  // namespace zkspark
