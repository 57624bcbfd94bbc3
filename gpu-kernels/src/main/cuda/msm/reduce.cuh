// The last step of Pippenger's bucket method: turns a window's buckets B_1, B_2, ... into the sum
// of i B_i, as a tree of spans.
#pragma once

#include "curve/points.cuh"

namespace zkspark {

// Stands for n consecutive buckets, n a power of two.
template <class Field>
struct Span {
  // The sum of i B_i, with i counted from 1 within the span.
  Xyzz<Field> weighted;
  // n times the sum of B_i. If another n buckets come before, every i grows by n, and `weighted` by
  // this much.
  Xyzz<Field> shift;
};

// By running sums, from the last bucket down. Sums of pairs often leave the buckets affine. Both
// additions call one function, for the instruction cache.
template <class Field>
ZK_INLINE Span<Field> spanOf(const Xyzz<Field>* buckets, uint32_t logSize) {
  Span<Field> span{};
#pragma unroll 1
  for (uint32_t i = 1u << logSize; i-- > 0;) {
    addInto<true>(span.shift, buckets[i]);
    addInto<true>(span.weighted, span.shift);
  }
  doubleRepeatedly(span.shift, logSize);
  return span;
}

// Joining two spans of equal length has two independent halves, so that two threads can share it.
template <class Field>
ZK_INLINE Xyzz<Field> joinedWeighted(const Span<Field>& low, const Span<Field>& high) {
  Xyzz<Field> sum = low.weighted;
  addInto(sum, high.weighted);
  addInto(sum, high.shift);
  return sum;
}

template <class Field>
ZK_INLINE Xyzz<Field> joinedShift(const Span<Field>& low, const Span<Field>& high) {
  Xyzz<Field> sum = low.shift;
  addInto(sum, high.shift);
  addInto(sum, sum);
  return sum;
}

// Horner's rule over whole windows, lowest first.
template <class Field>
ZK_INLINE Xyzz<Field> combined(const Span<Field>* windows, uint32_t count, uint32_t bits) {
  Xyzz<Field> sum = windows[count - 1].weighted;
#pragma unroll 1
  for (uint32_t window = count - 1; window-- > 0;) {
    doubleRepeatedly(sum, bits);
    addInto(sum, windows[window].weighted);
  }
  return sum;
}

}  // namespace zkspark
