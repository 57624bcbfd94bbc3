package dev.zkspark.contract;

import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.contract.Encodings.Flags;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** A row with a bad point, and the fault that it must be refused for. */
record Defect(String name, Row row, Fault fault) {
  /** Every kind of bad point in a layout, including points with several faults. */
  static List<Defect> all(Group group, PointLayout layout) {
    Catalogue catalogue = new Catalogue(group, layout, Flags.of(layout, group), new ArrayList<>());
    catalogue.addRangeFaults();
    catalogue.addCurveFaults();
    catalogue.addFlagFaults();
    if (catalogue.flagsInfinity()) {
      catalogue.addInfinityFaults();
    }
    if (Outsiders.exist(group)) {
      catalogue.addSubgroupFaults();
    }
    if (layout == PointLayout.EIP2537) {
      catalogue.addPaddingFaults();
    }
    if (layout == PointLayout.ARKWORKS_UNCOMPRESSED) {
      catalogue.addSignFaults();
    }
    return catalogue.defects();
  }

  private record Catalogue(Group group, PointLayout layout, Flags flags, List<Defect> defects) {
    void addRangeFaults() {
      Affine point = Affine.generator(group);
      List<BigInteger> numbers = Encodings.numbers(layout, point);
      for (int i = 0; i < numbers.size(); i++) {
        add("p as number " + i, replace(point, i, p()), Fault.COORDINATE_OUT_OF_RANGE);
        // Reducing these, or masking their top bits, would give a valid point.
        BigInteger unreduced = numbers.get(i).add(p());
        if (unreduced.bitLength() <= bitsOfNumber(i)) {
          add(
              "p added to number " + i,
              replace(point, i, unreduced),
              Fault.COORDINATE_OUT_OF_RANGE);
        }
        for (int bit = p().bitLength(); bit < bitsOfNumber(i); bit++) {
          add(
              "bit " + bit + " of number " + i,
              replace(point, i, numbers.get(i).setBit(bit)),
              Fault.COORDINATE_OUT_OF_RANGE);
        }
      }
      add(
          "p in place of each zero",
          Encodings.withNumbers(layout, point, Collections.nCopies(numbers.size(), p())),
          Fault.COORDINATE_OUT_OF_RANGE);
    }

    void addCurveFaults() {
      Affine generator = Affine.generator(group);
      Element zero = Affine.infinity(group).x();
      add(
          "an x with no y",
          encode(new Affine(Outsiders.impossibleX(group), generator.y())),
          Fault.NOT_ON_CURVE);
      if (Encodings.isCompressed(layout)) {
        Fault fault = Affine.curveAt(zero).isSquare() ? Fault.NOT_IN_SUBGROUP : Fault.NOT_ON_CURVE;
        add("x is zero", encode(new Affine(zero, generator.y())), fault);
        add(
            "x is zero, with the other sign",
            encode(new Affine(zero, generator.y().negate())),
            fault);
        return;
      }
      add("order r on another curve", encode(Outsiders.offCurve(group)), Fault.NOT_ON_CURVE);
      add("only x is zero", encode(new Affine(zero, generator.y())), Fault.NOT_ON_CURVE);
      add("only y is zero", encode(new Affine(generator.x(), zero)), Fault.NOT_ON_CURVE);
      add(
          "(0, 1) with no flag",
          encode(new Affine(zero, Element.of(zero.kind(), 1))),
          Fault.NOT_ON_CURVE);
      if (flagsInfinity()) {
        add("zeros with no infinity flag", zeros(), Fault.NOT_ON_CURVE);
      }
    }

    void addSubgroupFaults() {
      Affine torsion = Outsiders.torsion(group);
      add("large order", encode(Outsiders.outsideSubgroup(group)), Fault.NOT_IN_SUBGROUP);
      add("small order", encode(torsion), Fault.NOT_IN_SUBGROUP);
      add(
          "the generator plus torsion",
          encode(Affine.generator(group).plus(torsion)),
          Fault.NOT_IN_SUBGROUP);
    }

    void addFlagFaults() {
      boolean compressed = Encodings.isCompressed(layout);
      List<Integer> illegal =
          switch (flags) {
            case NONE -> List.of();
            case ZCASH ->
                compressed
                    ? List.of(0, 0x20, 0x40, 0x60, 0xe0)
                    : List.of(0x20, 0x60, 0x80, 0xa0, 0xc0, 0xe0);
            case GNARK -> compressed ? List.of(0) : List.of(0x40, 0x80, 0xc0);
            case ARKWORKS -> List.of(0xc0);
          };
      Affine point = Affine.generator(group);
      for (int bits : illegal) {
        String name = "flags " + Integer.toHexString(bits);
        add(name + " on a point", flags.set(encode(point), bits), Fault.ILLEGAL_FLAGS);
        add(name + " on zeros", flags.set(zeros(), bits), Fault.ILLEGAL_FLAGS);
        add(name + " on p", flags.set(replace(point, 0, p()), bits), Fault.ILLEGAL_FLAGS);
      }
    }

    void addInfinityFaults() {
      Affine infinity = Affine.infinity(group);
      int count = Encodings.numbers(layout, infinity).size();
      for (int i = 0; i < count; i++) {
        // Arkworks' infinity may have a y of one, and the number at the group's degree is y.c0.
        boolean mayBeOne = layout == PointLayout.ARKWORKS_UNCOMPRESSED && i == group.degree();
        for (BigInteger number :
            List.of(
                mayBeOne ? BigInteger.TWO : BigInteger.ONE,
                BigInteger.ONE.shiftLeft(Integer.SIZE).add(BigInteger.ONE),
                BigInteger.ONE.shiftLeft(bitsOfNumber(i) - 1),
                p(),
                p().add(BigInteger.ONE))) {
          add(
              "infinity with " + number.toString(16) + " as number " + i,
              replace(infinity, i, number),
              Fault.INFINITY_NOT_ZERO);
        }
      }
      add(
          "the generator flagged as infinity",
          Encodings.withNumbers(
              layout, infinity, Encodings.numbers(layout, Affine.generator(group))),
          Fault.INFINITY_NOT_ZERO);
    }

    /** The flag of the larger y is judged once the point is known to be on the curve. */
    void addSignFaults() {
      Affine point = withSmallerY(Affine.generator(group));
      Map<String, Affine> onCurve =
          Map.of(
              "the generator",
              point,
              "a curve point",
              withSmallerY(Outsiders.outsideSubgroup(group)));
      onCurve.forEach(
          (name, value) ->
              add("a false sign on " + name, flags.set(encode(value), 0x80), Fault.ILLEGAL_FLAGS));
      add(
          "a false sign off the curve",
          flags.set(encode(withSmallerY(Outsiders.offCurve(group))), 0x80),
          Fault.NOT_ON_CURVE);
      add("a false sign on zeros", flags.set(zeros(), 0x80), Fault.NOT_ON_CURVE);
      add(
          "a false sign on p",
          flags.set(replace(point, 0, p()), 0x80),
          Fault.COORDINATE_OUT_OF_RANGE);
    }

    void addPaddingFaults() {
      Affine point = Affine.generator(group);
      for (int start = 0; start < layout.bytes(group); start += Encodings.PADDED_FP_BYTES) {
        add(
            "padding byte " + start,
            Bytes.flip(encode(point), start, 0x80),
            Fault.PADDING_NOT_ZERO);
        add(
            "padding of infinity at " + start,
            Bytes.flip(encode(Affine.infinity(group)), start + 15, 1),
            Fault.PADDING_NOT_ZERO);
        add(
            "p, and padding at " + start,
            Bytes.flip(replace(point, 0, p()), start + 7, 1),
            Fault.PADDING_NOT_ZERO);
      }
    }

    /** Whether infinity has a flag, rather than being all zero. */
    boolean flagsInfinity() {
      return !Arrays.equals(zeros(), encode(Affine.infinity(group)));
    }

    private BigInteger p() {
      return Affine.field(group).modulus();
    }

    /** The room for a number, less any flags. */
    private int bitsOfNumber(int index) {
      int count = Encodings.numbers(layout, Affine.infinity(group)).size();
      int flagBits = index == flags.place(count) ? Integer.bitCount(flags.mask()) : 0;
      return Byte.SIZE * Affine.field(group).partBytes() - flagBits;
    }

    private void add(String name, byte[] point, Fault fault) {
      defects.add(new Defect(layout + ": " + name, Row.of(layout, point), fault));
    }

    private byte[] zeros() {
      return new byte[layout.bytes(group)];
    }

    private byte[] encode(Affine point) {
      return Encodings.point(layout, point);
    }

    private byte[] replace(Affine point, int index, BigInteger number) {
      List<BigInteger> numbers = new ArrayList<>(Encodings.numbers(layout, point));
      numbers.set(index, number);
      return Encodings.withNumbers(layout, point, numbers);
    }

    private static Affine withSmallerY(Affine point) {
      return point.y().isLargerHalf() ? point.negate() : point;
    }
  }
}
