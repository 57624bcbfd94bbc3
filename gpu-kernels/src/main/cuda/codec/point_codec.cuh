// Affine points to and from bytes, in every layout.
#pragma once

#include "codec/byte_order.cuh"
#include "codec/fault.cuh"
#include "sheet.cuh"

namespace zkspark {

// In the order of dev.zkspark.compute.PointLayout, which describes them.
enum class PointLayout : uint8_t {
  kUncompressed,
  kCompressed,
  kEip2537,
  kMontgomery,
  kLittleEndian,
  kArkworksUncompressed,
  kArkworksCompressed,
};

template <class Group>
class PointCodec {
  using Field = typename Group::Field;

 public:
  ZK_INLINE explicit PointCodec(PointLayout layout) : layout_(layout) {}

  // Checks everything but membership of the subgroup. After a fault, `point` holds no meaning.
  ZK_INLINE Fault decode(const uint8_t* bytes, Affine<Field>& point) const {
    point = Affine<Field>::infinity();
    Parts parts{};
    if (!read(bytes, parts)) return Fault::kPaddingNotZero;
    PointFlags flags = legalFlags();
    uint32_t flag = takeFlag(parts, flags.mask);
    if (flag == flags.infinity && isInfinity(parts)) return Fault::kNone;
    if (flag != flags.smallerY && flag != flags.largerY) {
      return flag == flags.infinity ? Fault::kInfinityNotZero : Fault::kIllegalFlags;
    }

#pragma unroll
    for (Fp& part : parts) {
      if (!(part.limbs < Fp::modulus())) return Fault::kCoordinateOutOfRange;
      if (layout_ != PointLayout::kMontgomery) part = Fp::fromInteger(part.limbs);
    }
    memcpy(&point, parts, sizeof point);
    Field ySquared = curveAt<Group>(point.x);
    if (isCompressed()) point.y = candidateRoot(ySquared);
    if (!(point.y.squared() == ySquared)) return Fault::kNotOnCurve;

    // Old versions of arkworks never flag an uncompressed y, so only a flag that is there is held
    // against it.
    bool flaggedLarger = flag != flags.smallerY;
    if ((isCompressed() || flaggedLarger) && point.y.isLargerHalf() != flaggedLarger) {
      if (!isCompressed()) return Fault::kIllegalFlags;
      point.y = -point.y;
    }
    return Fault::kNone;
  }

  ZK_INLINE void encode(const Affine<Field>& point, uint8_t* bytes) const {
    Parts parts;
    memcpy(parts, &point, sizeof point);
#pragma unroll
    for (Fp& part : parts) {
      if (layout_ != PointLayout::kMontgomery) part.limbs = part.toInteger();
    }
    PointFlags flags = legalFlags();
    if (kWritesArkworks03 && layout_ == PointLayout::kArkworksUncompressed) {
      flags.largerY = flags.smallerY;
      if (point.isInfinity()) parts[kFirstOfY].limbs[0] = 1;
    }
    uint32_t flag = point.isInfinity() ? flags.infinity : flags.smallerY;
    if (flags.largerY != flags.smallerY && point.y.isLargerHalf()) flag = flags.largerY;
    withFlagWord(parts, [=](uint32_t& word) { word |= flag << kFlagShift; });
    write(parts, bytes);
  }

 private:
  static constexpr int kParts = 2 * Field::kDegree;
  static constexpr int kFirstOfY = Field::kDegree;
  static constexpr int kFlagShift = 24;

  // The Fp elements of x and then of y, c0 first. A compressed layout holds only those of x.
  using Parts = Fp[kParts];
  // The zeros that EIP-2537 puts before each element.
  using Padding = Limbs<4>;

  ZK_INLINE bool isStandard() const { return layout_ <= PointLayout::kCompressed; }
  ZK_INLINE bool isArkworks() const { return layout_ >= PointLayout::kArkworksUncompressed; }

  ZK_INLINE bool isCompressed() const {
    return layout_ == PointLayout::kCompressed || layout_ == PointLayout::kArkworksCompressed;
  }

  ZK_INLINE PointFlags legalFlags() const {
    constexpr PointFlags uncompressed = kUncompressedFlags, compressed = kCompressedFlags;
    if (isStandard()) return isCompressed() ? compressed : uncompressed;
    return isArkworks() ? PointFlags{0xc0, 0x00, 0x80, 0x40} : PointFlags{};
  }

  // The flags are in the top limb of x, or of y in arkworks' uncompressed layout. Two calls keep
  // the indices constant, and so the parts in registers.
  template <class Use>
  ZK_INLINE void withFlagWord(Parts& parts, Use use) const {
    if (layout_ == PointLayout::kArkworksUncompressed) {
      use(parts[kParts - 1].limbs[Fp::kLimbs - 1]);
    } else {
      use(parts[kFirstOfY - 1].limbs[Fp::kLimbs - 1]);
    }
  }

  // Returns the flag bits, and clears them.
  ZK_INLINE uint32_t takeFlag(Parts& parts, uint32_t mask) const {
    uint32_t flag;
    withFlagWord(parts, [&](uint32_t& word) {
      flag = word >> kFlagShift & mask;
      word ^= flag << kFlagShift;
    });
    return flag;
  }

  // Whether the coordinates are (0, 0), or (0, 1) as old versions of arkworks write them.
  ZK_INLINE bool isInfinity(const Parts& parts) const {
    bool zero = true;
#pragma unroll
    for (int i = 0; i < kParts; i++) {
      Fp part = parts[i];
      if (i == kFirstOfY && isArkworks()) part.limbs[0] &= ~1u;
      zero &= part.isZero();
    }
    return zero;
  }

  // Where the i-th part starts. The standard layouts put c1 before c0.
  ZK_INLINE uint32_t offset(int i) const {
    if (layout_ == PointLayout::kEip2537) return i * sizeof(Fp) + (i + 1) * sizeof(Padding);
    return (isStandard() ? i ^ (Field::kDegree - 1) : i) * sizeof(Fp);
  }

  // Converts between little-endian and the layout's byte order, in either direction.
  ZK_INLINE Fp::Integer inByteOrder(const Fp::Integer& value) const {
    return select(layout_ <= PointLayout::kEip2537, bytesReversed(value), value);
  }

  // Returns false if there is padding that is not zero.
  ZK_INLINE bool read(const uint8_t* bytes, Parts& parts) const {
    bool padded = layout_ == PointLayout::kEip2537, paddingIsZero = true;
#pragma unroll
    for (int i = 0; i < kParts; i++) {
      if (isCompressed() && i >= kFirstOfY) continue;
      const uint8_t* start = bytes + offset(i);
      if (padded) paddingIsZero &= readLittleEndian<4>(start - sizeof(Padding)).isZero();
      parts[i].limbs = inByteOrder(readLittleEndian<Fp::kLimbs>(start));
    }
    return paddingIsZero;
  }

  ZK_INLINE void write(const Parts& parts, uint8_t* bytes) const {
#pragma unroll
    for (int i = 0; i < kParts; i++) {
      if (isCompressed() && i >= kFirstOfY) continue;
      uint8_t* start = bytes + offset(i);
      if (layout_ == PointLayout::kEip2537) writeLittleEndian(Padding{}, start - sizeof(Padding));
      writeLittleEndian(inByteOrder(parts[i].limbs), start);
    }
  }

  PointLayout layout_;
};

}  // namespace zkspark
