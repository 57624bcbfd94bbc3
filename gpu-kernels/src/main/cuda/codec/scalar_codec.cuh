// Scalars to and from bytes.
#pragma once

#include "codec/byte_order.cuh"
#include "codec/fault.cuh"
#include "sheet.cuh"

namespace zkspark {

// In the order of dev.zkspark.compute.ScalarLayout.
enum class ScalarLayout : uint8_t { kBigEndian, kLittleEndian, kMontgomery };

// Turns 32 bytes into a plain integer below r, even after a fault. 2^256 is less than 6 r on either
// curve, so the loop is short.
ZK_INLINE Fault decodeScalar(Fr::Integer& scalar, ScalarLayout layout, bool reduce) {
  if (layout == ScalarLayout::kBigEndian) scalar = bytesReversed(scalar);
  bool inRange = scalar < Fr::modulus();
  while (!(scalar < Fr::modulus())) scalar = scalar - Fr::modulus();
  if (layout == ScalarLayout::kMontgomery) scalar = Fr{scalar}.toInteger();
  return inRange || reduce ? Fault::kNone : Fault::kScalarOutOfRange;
}

ZK_INLINE Fr::Integer encodeScalar(const Fr::Integer& scalar, ScalarLayout layout) {
  if (layout == ScalarLayout::kMontgomery) return Fr::fromInteger(scalar).limbs;
  return layout == ScalarLayout::kBigEndian ? bytesReversed(scalar) : scalar;
}

}  // namespace zkspark
