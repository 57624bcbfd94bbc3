// A stage of a decimation-in-time FFT over points, whose cost is all in its scalar multiplications.
//
// Radix 2 needs the fewest multiplications. When they are too few to fill the card, radix 4 halves
// the time instead: its butterfly has five that run side by side, where two radix-2 stages have
// four, but the second stage must wait for the first.
#pragma once

#include "curve/scale.cuh"
#include "fft/factors.cuh"

namespace zkspark {

// Joins 2^logRadix transforms of 2^logPart points into one, on the way to a size of 2^logSize.
// dev.zkspark.cuda.PointTransformer writes the fields in this order.
struct PointStage {
  uint32_t butterflies, logSize, logPart, logRadix;

  // With w the butterfly's twiddle and i the fourth root of unity, the products are w^2 x1, w x2,
  // w^3 x3, i w x2 and i w^3 x3. Radix 2 has only the first.
  //
  // `factor` multiplies the whole output. At every stage, the first part of a transform already has
  // it, and the parts that join that one get it with their twiddles.
  template <class Group, class Field = typename Group::Field>
  ZK_INLINE void multiply(uint32_t butterfly, uint32_t product, const PowerTable& roots,
                          const Fr& factor, const Xyzz<Field>* work, Xyzz<Field>* products) const {
    uint32_t leg = product == 0 ? 1 : 3 - product % 2;
    uint32_t exponent = indexInPart(butterfly) * reversedIf(true, leg, logRadix)
                        << (logSize - logPart - logRadix);
    if (product > 2) exponent += 1u << (logSize - 2);
    Xyzz<Field> point = work[rowOf(butterfly, leg)];
    bool joinsFirstPart = (rowOf(butterfly, 0) & ((1u << logSize) - 1)) >> logPart == 0;
    scale<Group>(point, timesPower(select(joinsFirstPart, factor, Fr::one()), roots, exponent));
    products[size_t{product} * butterflies + butterfly] = point;
  }

  template <class Field>
  ZK_INLINE void add(uint32_t butterfly, const Xyzz<Field>* products, Xyzz<Field>* work) const {
    auto leg = [=](uint32_t i) -> Xyzz<Field>& { return work[rowOf(butterfly, i)]; };
    auto product = [=](size_t i) { return products[i * butterflies + butterfly]; };
    sumAndDifference(leg(0), leg(1), product(0));
    if (logRadix == 1) return;
    Xyzz<Field> even = product(1), odd = -product(4);
    addInto(even, product(2));
    addInto(odd, product(3));
    sumAndDifference(leg(0), leg(2), even);
    sumAndDifference(leg(1), leg(3), odd);
  }

 private:
  // Neighbouring butterflies share a twiddle, so that whole warps skip the twiddles that are one.
  ZK_INLINE uint32_t groups() const { return butterflies >> logPart; }
  ZK_INLINE uint32_t indexInPart(uint32_t butterfly) const { return butterfly / groups(); }

  ZK_INLINE uint32_t rowOf(uint32_t butterfly, uint32_t leg) const {
    return ((butterfly % groups() << logRadix) + leg << logPart) + indexInPart(butterfly);
  }

  // (a, b) becomes (a + term, a - term).
  template <class Field>
  static ZK_INLINE void sumAndDifference(Xyzz<Field>& a, Xyzz<Field>& b, const Xyzz<Field>& term) {
    b = -term;
    addInto(b, a);
    addInto(a, term);
  }
};

}  // namespace zkspark
