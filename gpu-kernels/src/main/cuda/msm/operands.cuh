// Loads the affine point that an entry names: one of the MSM's points, or the sum of a pair.
#pragma once

#include "curve/points.cuh"
#include "launch.cuh"
#include "msm/entries.cuh"

namespace zkspark {

// A field element in global memory, as 16-byte vectors that are `stride` vectors apart.
template <class Field>
struct Strided {
  static constexpr uint32_t kVectors = sizeof(Field) / sizeof(uint4);

  uint4* first;
  uint32_t stride;

  ZK_INLINE Field load() const {
    uint4 vectors[kVectors];
#pragma unroll
    for (uint32_t i = 0; i < kVectors; i++) vectors[i] = __ldca(first + i * stride);
    Field value;
    memcpy(&value, vectors, sizeof value);
    return value;
  }

  ZK_INLINE void store(const Field& value) const {
    uint4 vectors[kVectors];
    memcpy(vectors, &value, sizeof value);
#pragma unroll
    for (uint32_t i = 0; i < kVectors; i++) __stwb(first + i * stride, vectors[i]);
  }

  // The element stored after this one: y, if this is x.
  ZK_INLINE Strided next() const { return {first + kVectors * stride, stride}; }
};

template <class Field>
struct Operands {
  Affine<Field>* points;
  // In tiles of 32 sums whose vectors are interleaved, so that a warp's accesses coalesce.
  uint4* sums;

  ZK_INLINE Strided<Field> xOfSum(uint32_t sum) const {
    uint32_t lane = sum % kWarpThreads;
    return {sums + size_t{sum - lane} * 2 * Strided<Field>::kVectors + lane, kWarpThreads};
  }

  ZK_INLINE Field x(Entry entry) const { return xOf(entry).load(); }

  ZK_INLINE Field unsignedY(Entry entry) const { return xOf(entry).next().load(); }

  ZK_INLINE Field y(Entry entry) const {
    Field value = unsignedY(entry);
    return select(entry.negate(), -value, value);
  }

 private:
  ZK_INLINE Strided<Field> xOf(Entry entry) const {
    if (entry.point() >= Entry::kFirstSum) return xOfSum(entry.point() - Entry::kFirstSum);
    return {reinterpret_cast<uint4*>(points + entry.point()), 1};
  }
};

}  // namespace zkspark
