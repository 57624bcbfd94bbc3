// Montgomery's trick: many inverses for one inversion and three products each (Montgomery,
// "Speeding the Pollard and elliptic curve methods of factorization", 1987).
#pragma once

#include "field/inverse.cuh"

namespace zkspark {

// Push every value, call invert(), and pop the values in reverse order. No value may be zero.
template <class Field>
class InverseChain {
 public:
  // Returns a note for pop(): the product of the values that were pushed before.
  ZK_INLINE Field push(const Field& value) {
    Field note = product_;
    // Inlined: a call would first wait for the loads that the caller has begun.
    product_ = Field::template dot<1>({product_}, {value});
    return note;
  }

  ZK_INLINE void invert() { product_ = inverse(product_); }

  // Returns 1 / value.
  ZK_INLINE Field pop(const Field& value, const Field& note) {
    Field result = product_ * note;
    product_ = product_ * value;
    return result;
  }

 private:
  Field product_ = Field::one();
};

// 1 / a is the conjugate of a over its norm, so the chain can stay in the cheaper base field.
template <class Base>
class InverseChain<QuadraticField<Base>> {
  using Field = QuadraticField<Base>;

 public:
  ZK_INLINE Field push(const Field& value) {
    Base norm = value.norm();
    Field note{product_, norm};
    product_ = product_ * norm;
    return note;
  }

  ZK_INLINE void invert() { product_ = inverse(product_); }

  ZK_INLINE Field pop(const Field& value, const Field& note) {
    Base scale = product_ * note.c0;
    product_ = product_ * note.c1;
    return value.conjugate().scaled(scale);
  }

 private:
  Base product_ = Base::one();
};

}  // namespace zkspark
