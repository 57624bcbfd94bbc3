// How kernels report bad rows.
#pragma once

#include "field/carry_chain.cuh"

namespace zkspark {

// In the order of dev.zkspark.compute.Fault.
enum class Fault : uint8_t {
  kIllegalFlags,
  kInfinityNotZero,
  kPaddingNotZero,
  kCoordinateOutOfRange,
  kNotOnCurve,
  kNotInSubgroup,
  kScalarOutOfRange,
  kNone,
};

// The first bad row, as the minimum of (row << 8 | fault). The host starts it with every bit set.
struct FirstFault {
  unsigned long long packed;

  ZK_INLINE void report(uint32_t row, Fault fault) {
    atomicMin(&packed, uint64_t{row} << 8 | static_cast<uint8_t>(fault));
  }
};

}  // namespace zkspark
