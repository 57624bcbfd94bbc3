// The types in which a curve's sheet of parameters is written.
//
// Every module is compiled once for each curve, with that curve's folder on the include path, so
// that "sheet.cuh" names its sheet. A sheet defines the fields Fp, Fp2 and Fr, the flags of the
// curve's encodings, and the groups G1 and G2. A group has:
//
//   Field             the field of its coordinates
//   b()               the constant in y^2 = x^3 + b
//   endomorphism(P)   a cheap map that multiplies the points of the group by a fixed scalar, lambda
//   lattice()         how to split a scalar along the powers of lambda
//   contains(P)       whether a point of the curve is in the group, which has order r
//   kResidentBlocks   the blocks that a multiprocessor must fit, of kernels that add in XYZZ
//   kPairBlocks       the same, of the kernel that adds affine pairs
#pragma once

#include "curve/points.cuh"
#include "field/powers.cuh"

namespace zkspark {

// The flags of one encoding, as they stand in the most significant byte of a coordinate.
struct PointFlags {
  uint32_t mask;      // the bits that belong to the flags
  uint32_t smallerY;  // a point whose y is less than p - y
  uint32_t largerY;   // any other point; the same value, if the encoding does not tell them apart
  uint32_t infinity;  // 0, if infinity is the value whose bytes are all zero
};

// An integer modulo 2^128. Negative numbers are in two's complement.
using Wide = unsigned __int128;

// A basis of short vectors v with v[0] + v[1] lambda + v[2] lambda^2 + ... = 0 modulo r.
template <int Dimension>
struct Lattice {
  static constexpr int kDimension = Dimension;

  Wide basis[Dimension][Dimension];
  // The sum of weights[i] basis[i] is (r, 0, ..., 0).
  Limbs<8> weights[Dimension];
  // Half the sum of the magnitudes in any column of the basis is below 2^(partBits - 1).
  int partBits;
};

}  // namespace zkspark
