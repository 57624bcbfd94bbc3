// The kernels of one group, for any curve. The including file names the `Group`.
#pragma once

#include "codec/point_codec.cuh"
#include "fft/point_stages.cuh"
#include "launch.cuh"
#include "msm/accumulate.cuh"
#include "msm/pair_sums.cuh"
#include "msm/reduce.cuh"

using namespace zkspark;
using Field = Group::Field;

// A bad row becomes infinity, so that later kernels meet only points of the curve.
ZK_KERNEL decodePoints(uint32_t rows, const uint8_t* slots, uint32_t slotBytes,
                       const PointLayout* layouts, Affine<Field>* points, FirstFault* firstFault) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  Affine<Field> point;
  Fault fault = PointCodec<Group>(layouts[row]).decode(slots + size_t{row} * slotBytes, point);
  if (fault != Fault::kNone) {
    firstFault->report(row, fault);
    point = Affine<Field>::infinity();
  }
  points[row] = point;
}

// Reports the first point outside the subgroup. Does nothing if `suspicion` is given and is zero.
ZK_KERNEL checkPoints(uint32_t rows, const Affine<Field>* points, const uint32_t* suspicion,
                      FirstFault* firstFault) {
  uint32_t row = threadNumber();
  if (row >= rows || (suspicion && *suspicion == 0)) return;
  if (!Group::contains(Xyzz<Field>::from(points[row]))) {
    firstFault->report(row, Fault::kNotInSubgroup);
  }
}

// Sets `suspicion` if any bucket is outside the subgroup.
ZK_KERNEL checkBuckets(uint32_t count, const Xyzz<Field>* buckets, uint32_t* suspicion) {
  uint32_t bucket = threadNumber();
  if (bucket < count && !Group::contains(buckets[bucket])) atomicOr(suspicion, 1);
}

// Null `positions` take the points in order.
ZK_KERNEL encodePoints(uint32_t rows, const Affine<Field>* points, const uint32_t* positions,
                       PointLayout layout, uint32_t rowBytes, uint8_t* bytes) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  PointCodec<Group>(layout).encode(points[positions ? positions[row] : row],
                                   bytes + size_t{row} * rowBytes);
}

// to[i] = 2^bits from[i].
ZK_KERNEL shiftPoints(uint32_t count, const Affine<Field>* from, uint32_t bits, Affine<Field>* to) {
  uint32_t i = threadNumber();
  if (i >= count) return;
  Xyzz<Field> point = Xyzz<Field>::from(from[i]);
  doubleRepeatedly(point, bits);
  to[i] = point.toAffine();
}

// Row i is first + i step.
ZK_KERNEL encodeProgression(uint32_t count, Jacobian<Field> first, Jacobian<Field> step,
                            uint8_t* bytes) {
  uint32_t i = threadNumber();
  if (i >= count) return;
  Xyzz<Field> point = multiple(Xyzz<Field>::from(step), i);
  addInto(point, Xyzz<Field>::from(first));
  PointCodec<Group>(PointLayout::kUncompressed)
      .encode(point.toAffine(), bytes + i * sizeof(Affine<Field>));
}

ZK_KERNEL_WITH(kBlockThreads, Group::kPairBlocks)
addPairs(PairRound round, Operands<Field> operands) { addPairsOfBlock(round, operands); }

ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
accumulate(uint32_t threads, Operands<Field> operands, SortedEntries sorted, Xyzz<Field>* buckets,
           Xyzz<Field>* spillSums, uint32_t* spillBuckets) {
  if (threadNumber() >= threads) return;
  accumulateSegment<Field>(threadNumber(), operands, sorted, buckets,
                           {spillSums, spillBuckets, threads});
}

ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
mergeSpills(uint32_t threads, Xyzz<Field>* fromSums, uint32_t* fromBuckets, uint32_t fromSize,
            uint32_t length, Xyzz<Field>* buckets, Xyzz<Field>* toSums, uint32_t* toBuckets) {
  if (threadNumber() >= threads) return;
  mergeSpillSegment<Field>(threadNumber(), {fromSums, fromBuckets, fromSize}, length, buckets,
                           {toSums, toBuckets, threads});
}

ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
startSpans(uint32_t count, const Xyzz<Field>* buckets, uint32_t logSize, Span<Field>* spans) {
  uint32_t span = threadNumber();
  if (span < count) spans[span] = spanOf(buckets + (size_t{span} << logSize), logSize);
}

// The grid is two blocks high: one row of blocks computes `weighted`, and the other `shift`.
ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
joinSpans(uint32_t count, const Span<Field>* from, Span<Field>* to) {
  uint32_t span = threadNumber();
  if (span >= count) return;
  if (blockIdx.y == 0) {
    to[span].weighted = joinedWeighted(from[2 * span], from[2 * span + 1]);
  } else {
    to[span].shift = joinedShift(from[2 * span], from[2 * span + 1]);
  }
}

// Each sum combines `windows` consecutive spans, which may be one.
ZK_KERNEL finishSums(uint32_t count, const Span<Field>* spans, uint32_t windows, uint32_t bits,
                     Jacobian<Field>* sums) {
  uint32_t sum = threadNumber();
  if (sum < count) sums[sum] = combined(spans + sum * windows, windows, bits).toJacobian();
}

// Scales the transforms' input, and puts it in the bit-reversed order that the stages start from.
// The first point of each transform gets `firstFactor` too: see PointStage::multiply.
ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
startTransform(uint32_t rows, uint32_t logSize, const Affine<Field>* points, bool inputReversed,
               Scaling scaling, Fr firstFactor, Xyzz<Field>* work) {
  uint32_t row = threadNumber();
  if (row >= rows) return;
  Xyzz<Field> point = Xyzz<Field>::from(points[reversedIf(!inputReversed, row, logSize)]);
  Fr factor = select((row & ((1u << logSize) - 1)) == 0, firstFactor, Fr::one());
  scale<Group>(point, scaling.apply(factor, reversedIf(true, row, logSize), logSize));
  work[row] = point;
}

// blockIdx.y says which of a butterfly's products to compute.
ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
multiplyStage(PointStage stage, PowerTable roots, Fr factor, const Xyzz<Field>* work,
              Xyzz<Field>* products) {
  if (threadNumber() < stage.butterflies)
    stage.multiply<Group>(threadNumber(), blockIdx.y, roots, factor, work, products);
}

ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
addStage(PointStage stage, const Xyzz<Field>* products, Xyzz<Field>* work) {
  if (threadNumber() < stage.butterflies) stage.add(threadNumber(), products, work);
}

ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
scaleOutput(uint32_t rows, uint32_t logSize, Scaling scaling, Xyzz<Field>* work) {
  uint32_t row = threadNumber();
  if (row < rows) scale<Group>(work[row], scaling.apply(Fr::one(), row, logSize));
}

// The terms of a sparse matrix that need a multiplication. The factors are plain integers.
ZK_KERNEL_WITH(kBlockThreads, Group::kResidentBlocks)
scaleTerms(uint32_t count, const Affine<Field>* points, const uint32_t* columns,
           const Fr::Integer* factors, Xyzz<Field>* products) {
  uint32_t term = threadNumber();
  if (term >= count) return;
  products[term] = Xyzz<Field>::from(points[columns[term]]);
  scale<Group>(products[term], Fr::fromInteger(factors[term]));
}

// Each thread converts every `threads`-th point, under one inversion.
ZK_KERNEL makeAffine(uint32_t threads, uint32_t rows, uint32_t logSize, const Xyzz<Field>* work,
                     bool outputReversed, Affine<Field>* points) {
  if (threadNumber() >= threads) return;
  toAffineEach(threadNumber(), threads, rows, work, [=](uint32_t row) -> Affine<Field>& {
    return points[reversedIf(outputReversed, row, logSize)];
  });
}
