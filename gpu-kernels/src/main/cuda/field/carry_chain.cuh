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

// As add, in place and only if `condition` holds, which must be so for the whole chain or none of
// it.
ZK_INLINE void addIf(bool condition, uint32_t& a, uint32_t b, bool linked) {
  if (linked) {
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p addc.cc.u32 %0, %0, %1; }"
                 : "+r"(a)
                 : "r"(b), "r"(uint32_t{condition}));
  } else {
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; @p add.cc.u32 %0, %0, %1; }"
                 : "+r"(a)
                 : "r"(b), "r"(uint32_t{condition}));
  }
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
