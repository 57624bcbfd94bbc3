// Single field and curve operations, for the contract suite.

#include "launch.cuh"
#include "sheet.cuh"

using namespace zkspark;

// In the order of the suite's FieldOp and CurveOp.
enum class FieldOp {
  kAdd,
  kSubtract,
  kNegate,
  kTwice,
  kThrice,
  kMultiply,
  kSquare,
  kSumOfProducts,
  kDifferenceOfProducts,
  kPower,
  kInverse,
  kSquareRoot,
  kToMontgomery,
  kFromMontgomery,
  kIsZero,
  kEquals,
  kIsLargerHalf,
};
enum class CurveOp {
  kDouble,
  kAdd,
  kAddMixed,
  kNegate,
  kToAffine,
  kEquals,
  kIsOnCurve,
  kIsInSubgroup
};

template <class Field, class Function>
ZK_INLINE Field forEachPart(const Field& a, Function function) {
  if constexpr (Field::kDegree == 1) {
    return function(a);
  } else {
    return {function(a.c0), function(a.c1)};
  }
}

template <class Field>
ZK_INLINE auto lowestLimbs(const Field& a) {
  if constexpr (Field::kDegree == 1) {
    return a.limbs;
  } else {
    return a.c0.limbs;
  }
}

template <class Field>
ZK_INLINE Field apply(FieldOp op, const Field* operands) {
  Field a = operands[0], b = operands[1], c = operands[2], d = operands[3];
  auto truth = [](bool holds) { return holds ? Field::one() : Field::zero(); };
  switch (op) {
    case FieldOp::kAdd:
      return a + b;
    case FieldOp::kSubtract:
      return a - b;
    case FieldOp::kNegate:
      return -a;
    case FieldOp::kTwice:
      return a.twice();
    case FieldOp::kThrice:
      return a.thrice();
    case FieldOp::kMultiply:
      return a * b;
    case FieldOp::kSquare:
      return a.squared();
    case FieldOp::kSumOfProducts:
      return Field::sumOfProducts(a, b, c, d);
    case FieldOp::kDifferenceOfProducts:
      return Field::differenceOfProducts(a, b, c, d);
    case FieldOp::kPower:
      return power(a, lowestLimbs(b));
    case FieldOp::kInverse:
      return inverse(a);
    case FieldOp::kSquareRoot: {
      Field root = candidateRoot(a);
      return root.squared() == a ? root : Field::zero();
    }
    case FieldOp::kToMontgomery:
      return forEachPart(a, [](auto part) { return decltype(part)::fromInteger(part.limbs); });
    case FieldOp::kFromMontgomery:
      return forEachPart(a, [](auto part) { return decltype(part){part.toInteger()}; });
    case FieldOp::kIsZero:
      return truth(a.isZero());
    case FieldOp::kEquals:
      return truth(a == b);
    default:
      return truth(a.isLargerHalf());
  }
}

template <class Group, class Field = typename Group::Field>
ZK_INLINE Jacobian<Field> apply(CurveOp op, const Jacobian<Field>* operands) {
  Xyzz<Field> p = Xyzz<Field>::from(operands[0]), q = Xyzz<Field>::from(operands[1]);
  auto truth = [](bool holds) {
    Jacobian<Field> answer{};
    memcpy(&answer, &holds, sizeof holds);
    return answer;
  };
  switch (op) {
    case CurveOp::kDouble:
      doubleRepeatedly(p, 1);
      break;
    case CurveOp::kAdd:
      addInto(p, q);
      break;
    case CurveOp::kAddMixed:
      p += q.toAffine();
      break;
    case CurveOp::kNegate:
      p = -p;
      break;
    case CurveOp::kToAffine:
      p = Xyzz<Field>::from(p.toAffine());
      break;
    case CurveOp::kEquals:
      return truth(p == q);
    case CurveOp::kIsOnCurve: {
      Affine<Field> affine = p.toAffine();
      return truth(p.isInfinity() || affine.y.squared() == curveAt<Group>(affine.x));
    }
    default:
      return truth(Group::contains(p));
  }
  return p.toJacobian();
}

#define FIELD_PROBE(name, Field)                                                     \
  ZK_KERNEL name(uint32_t rows, FieldOp op, const Field* operands, Field* results) { \
    uint32_t row = threadNumber();                                                   \
    if (row < rows) results[row] = apply(op, operands + 4 * row);                    \
  }

#define CURVE_PROBE(name, Group)                                                    \
  ZK_KERNEL name(uint32_t rows, CurveOp op, const Jacobian<Group::Field>* operands, \
                 Jacobian<Group::Field>* results) {                                 \
    uint32_t row = threadNumber();                                                  \
    if (row < rows) results[row] = apply<Group>(op, operands + 2 * row);            \
  }

FIELD_PROBE(probeFP, Fp)
FIELD_PROBE(probeFP2, Fp2)
FIELD_PROBE(probeFR, Fr)
CURVE_PROBE(probeG1, G1)
CURVE_PROBE(probeG2, G2)
