// PTX arithmetic that passes a carry through the condition flag. The statements are volatile so
// that they keep their order: nothing else that sets the flag may come between two links of a
// chain.
#pragma once

#include <cstdint>

#define ZK_INLINE __device__ __forceinline__
#define ZK_CONSTEXPR __host__ __device__ constexpr

namespace zkspark::chain {

// a + b, plus the flag if `linked`. Sets the flag.
ZK_INLINE uint32_t add(uint32_t a, uint32_t b, bool linked) {
  uint32_t sum;
  if (linked) {
    asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  } else {
    asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(sum) : "r"(a), "r"(b));
  }
  return sum;
}

// a - b, minus the flag if `linked`. Sets the flag.
ZK_INLINE uint32_t subtract(uint32_t a, uint32_t b, bool linked) {
  uint32_t difference;
  if (linked) {
    asm volatile("subc.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  } else {
    asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(difference) : "r"(a), "r"(b));
  }
  return difference;
}

// Leaves the flag alone. Written as C++, the sign would be folded into the products that use the
// result, which then could not be wide ones.
ZK_INLINE uint32_t negate(uint32_t a) {
  uint32_t negative;
  asm volatile("sub.u32 %0, 0, %1;" : "=r"(negative) : "r"(a));
  return negative;
}

// high:low += a b, plus the flag if `linked`. Sets the flag. The assembler fuses the two halves
// into one wide multiply-add.
ZK_INLINE void multiplyAdd(uint32_t& low, uint32_t& high, uint32_t a, uint32_t b, bool linked) {
  if (linked) {
    asm volatile("madc.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                 : "+r"(low), "+r"(high)
                 : "r"(a), "r"(b));
  } else {
    asm volatile("mad.lo.cc.u32 %0, %2, %3, %0; madc.hi.cc.u32 %1, %2, %3, %1;"
                 : "+r"(low), "+r"(high)
                 : "r"(a), "r"(b));
  }
}

}  // namespace zkspark::chain
