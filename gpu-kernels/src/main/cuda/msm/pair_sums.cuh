// Adds the pairs of a round in affine coordinates, by the chord and tangent rule. A thread's pairs
// share one inversion, which leaves six products an addition where XYZZ takes ten. A line's slope
// is its rise, y1 - y0, over its run, x1 - x0.
#pragma once

#include "field/inverse_chain.cuh"
#include "msm/operands.cuh"
#include "msm/pair_round.cuh"

namespace zkspark {

// Makes every kBlockThreads-th sum from `first` and below `stop`.
template <class Field>
class PairAdder {
 public:
  ZK_INLINE PairAdder(const Operands<Field>& operands, const Pair* pairs)
      : operands_(operands), pairs_(pairs) {}

  ZK_INLINE void add(uint32_t first, uint32_t stop) {
    uint32_t last = pushRuns(first, stop);
    runs_.invert();
    Pair pair = pairs_[last];
#pragma unroll 1
    for (uint32_t at = last + kStep; at != first;) {
      at -= kStep;
      Pair next = pairs_[at == first ? at : at - kStep];
      popSum(pair, operands_.xOfSum(at));
      pair = next;
    }
  }

 private:
  static constexpr uint32_t kStep = kBlockThreads;

  // The slope's denominator where the x are equal. Opposite points need none, and take 1.
  static ZK_INLINE Field tangentRun(const Field& y0, const Field& y1) {
    Field sum = y0 + y1;
    return select(sum.isZero(), Field::one(), sum);
  }

  // Pushes each pair's run, keeps the chain's note where the pair's sum will go, and returns the
  // last sum's number. One product is too short to hide a load, so operands are read a pair ahead.
  ZK_INLINE uint32_t pushRuns(uint32_t at, uint32_t stop) {
    Pair pair = pairs_[at], next = pairs_[at + kStep < stop ? at + kStep : at];
    Field x0 = operands_.x(pair.left), x1 = operands_.x(pair.right);
#pragma unroll 1
    for (; at < stop; at += kStep) {
      Field run = x1 - x0;
      if (run.isZero()) run = tangentRun(operands_.unsignedY(pair.left), operands_.y(pair.right));
      pair = next;
      x0 = operands_.x(pair.left), x1 = operands_.x(pair.right);
      next = pairs_[at + 2 * kStep < stop ? at + 2 * kStep : at];
      operands_.xOfSum(at).store(runs_.push(run));
    }
    return at - kStep;
  }

  ZK_INLINE void popSum(Pair pair, Strided<Field> sum) {
    Field x0 = operands_.x(pair.left), x1 = operands_.x(pair.right);
    Field y0 = operands_.unsignedY(pair.left), note = sum.load(), y1 = operands_.y(pair.right);
    Field run = x1 - x0, rise = y1 - y0;
    // Infinity and opposite points need no slope, but go through the products with their warp.
    bool trivial = y0.isZero() | y1.isZero();
    if (run.isZero()) {
      trivial |= !rise.isZero();
      run = tangentRun(y0, y1);
      rise = x0.squared().thrice();
    }
    if (trivial) {
      sum.store(select(y0.isZero(), x1, select(y1.isZero(), x0, Field::zero())));
      sum.next().store(y0 + y1);
    }
    Field xSum = x0 + x1;
    Field slope = rise * runs_.pop(run, note);
    Field x = slope.squared() - xSum;
    if (!trivial) sum.store(x);
    Field y = slope * (x0 - x) - y0;
    if (!trivial) sum.next().store(y);
  }

  Operands<Field> operands_;
  const Pair* pairs_;
  InverseChain<Field> runs_;
};

// Each block takes an equal range of the round's sums, which starts on a whole tile of `operands`.
template <class Field>
ZK_INLINE void addPairsOfBlock(const PairRound& round, const Operands<Field>& operands) {
  uint32_t start = round.firstSum(), aligned = start - start % kBlockThreads;
  uint64_t steps = (round.stopSum() - aligned + kBlockThreads - 1) / kBlockThreads;
  auto startOf = [&](uint32_t block) -> uint32_t {
    return aligned + steps * block / gridDim.x * kBlockThreads;
  };
  uint32_t first = startOf(blockIdx.x) + threadIdx.x;
  uint32_t stop = min(round.stopSum(), startOf(blockIdx.x + 1));
  if (first < start) first += kBlockThreads;
  if (first < stop) PairAdder<Field>(operands, round.pairs).add(first, stop);
}

}  // namespace zkspark
