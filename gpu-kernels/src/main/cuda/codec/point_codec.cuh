// Affine points to and from bytes.
#pragma once

#include "codec/byte_order.cuh"
#include "codec/fault.cuh"
#include "curve/bls12_381.cuh"

namespace zkspark {

// In the order of dev.zkspark.compute.PointLayout, which describes them.
enum class PointLayout : uint8_t {
  kZcashUncompressed,
  kZcashCompressed,
  kEip2537,
  kMontgomery,
  kLittleEndian,
};

template <class Group>
class PointCodec {
  using Field = typename Group::Field;

 public:
  // Checks everything but membership of the subgroup. After a fault, `point` holds no meaning.
  static ZK_INLINE Fault decode(const uint8_t* bytes, PointLayout layout, Affine<Field>& point) {
    Parts parts{};
    Fault fault = Fault::kNone;
    uint32_t flags = 0;
    if (layout == PointLayout::kZcashUncompressed || layout == PointLayout::kZcashCompressed) {
      fault = readZcash(bytes, layout == PointLayout::kZcashCompressed, parts, flags);
    } else {
      fault = layout == PointLayout::kEip2537 ? readPadded(bytes, parts) : readPlain(bytes, parts);
      if (allZero(parts)) flags = kInfinityFlag;
    }
    point = Affine<Field>::infinity();
    if (fault != Fault::kNone || flags & kInfinityFlag) return fault;

#pragma unroll
    for (Fp& part : parts) {
      if (!(part.limbs < Fp::modulus())) return Fault::kCoordinateOutOfRange;
      if (layout != PointLayout::kMontgomery) part = Fp::fromInteger(part.limbs);
    }
    memcpy(&point, parts, sizeof point);
    Field ySquared = curveAt<Group>(point.x);
    if (flags & kCompressedFlag) {
      point.y = candidateRoot(ySquared);
      point = point.negatedIf(point.y.isLargerHalf() != ((flags & kLargerFlag) != 0));
    }
    return point.y.squared() == ySquared ? Fault::kNone : Fault::kNotOnCurve;
  }

  static ZK_INLINE void encode(const Affine<Field>& point, PointLayout layout, uint8_t* bytes) {
    Parts parts;
    memcpy(parts, &point, sizeof point);
#pragma unroll
    for (Fp& part : parts) {
      if (layout != PointLayout::kMontgomery) part.limbs = part.toInteger();
    }
    if (layout == PointLayout::kZcashUncompressed) {
      writeZcash(parts, kParts, point.isInfinity() ? kInfinityFlag : 0, bytes);
    } else if (layout == PointLayout::kZcashCompressed) {
      uint32_t sign = point.y.isLargerHalf() ? kLargerFlag : 0;
      writeZcash(parts, Field::kDegree,
                 kCompressedFlag | (point.isInfinity() ? kInfinityFlag : sign), bytes);
    } else if (layout == PointLayout::kEip2537) {
      writePadded(parts, bytes);
    } else {
      writePlain(parts, bytes);
    }
  }

 private:
  static constexpr int kParts = 2 * Field::kDegree;
  static constexpr int kTopLimb = Fp::kLimbs - 1;
  static constexpr uint32_t kCompressedFlag = 1u << 31;
  static constexpr uint32_t kInfinityFlag = 1u << 30;
  static constexpr uint32_t kLargerFlag = 1u << 29;

  // The Fp elements of x and then of y, c0 first.
  using Parts = Fp[kParts];
  using Padding = Limbs<4>;

  // Zcash puts c1 before c0.
  static ZK_INLINE int zcashPart(int place) { return place ^ (Field::kDegree - 1); }

  static ZK_INLINE bool allZero(const Parts& parts) {
    bool zero = true;
#pragma unroll
    for (const Fp& part : parts) zero &= part.isZero();
    return zero;
  }

  static ZK_INLINE Fault readZcash(const uint8_t* bytes, bool compressed, Parts& parts,
                                   uint32_t& flags) {
#pragma unroll
    for (int i = 0; i < kParts; i++) {
      if (compressed && i >= Field::kDegree) continue;
      parts[zcashPart(i)].limbs = readBigEndian<Fp::kLimbs>(bytes + i * sizeof(Fp));
    }
    uint32_t& top = parts[zcashPart(0)].limbs[kTopLimb];
    flags = top & (kCompressedFlag | kInfinityFlag | kLargerFlag);
    top ^= flags;

    bool infinity = flags & kInfinityFlag;
    if (compressed != ((flags & kCompressedFlag) != 0)) return Fault::kIllegalFlags;
    if (flags & kLargerFlag && (infinity || !compressed)) return Fault::kIllegalFlags;
    return infinity && !allZero(parts) ? Fault::kInfinityNotZero : Fault::kNone;
  }

  static ZK_INLINE Fault readPadded(const uint8_t* bytes, Parts& parts) {
#pragma unroll
    for (Fp& part : parts) {
      if (!readLittleEndian<4>(bytes).isZero()) return Fault::kPaddingNotZero;
      part.limbs = readBigEndian<Fp::kLimbs>(bytes + sizeof(Padding));
      bytes += sizeof(Padding) + sizeof(Fp);
    }
    return Fault::kNone;
  }

  static ZK_INLINE Fault readPlain(const uint8_t* bytes, Parts& parts) {
#pragma unroll
    for (int i = 0; i < kParts; i++) {
      parts[i].limbs = readLittleEndian<Fp::kLimbs>(bytes + i * sizeof(Fp));
    }
    return Fault::kNone;
  }

  static ZK_INLINE void writeZcash(Parts& parts, int count, uint32_t flags, uint8_t* bytes) {
    parts[zcashPart(0)].limbs[kTopLimb] |= flags;
#pragma unroll
    for (int i = 0; i < count; i++)
      writeBigEndian(parts[zcashPart(i)].limbs, bytes + i * sizeof(Fp));
  }

  static ZK_INLINE void writePadded(const Parts& parts, uint8_t* bytes) {
#pragma unroll
    for (const Fp& part : parts) {
      writeLittleEndian(Padding{}, bytes);
      writeBigEndian(part.limbs, bytes + sizeof(Padding));
      bytes += sizeof(Padding) + sizeof(Fp);
    }
  }

  static ZK_INLINE void writePlain(const Parts& parts, uint8_t* bytes) {
#pragma unroll
    for (int i = 0; i < kParts; i++) writeLittleEndian(parts[i].limbs, bytes + i * sizeof(Fp));
  }
};

}  // namespace zkspark
