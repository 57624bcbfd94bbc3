package dev.zkspark.contract;

import static dev.zkspark.contract.Encodings.COMPRESSED;
import static dev.zkspark.contract.Encodings.INFINITY;
import static dev.zkspark.contract.Encodings.LARGER_Y;

import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/** A row with a bad point, and the fault that it must be refused for. */
record Defect(String name, Row row, Fault fault) {
  /** Every kind of bad point in a layout, including points with several faults. */
  static List<Defect> all(Group group, PointLayout layout) {
    Catalogue catalogue = new Catalogue(group, layout, new ArrayList<>());
    catalogue.addRangeFaults();
    catalogue.addCurveFaults();
    if (Encodings.isZcash(layout)) {
      catalogue.addFlagFaults();
      catalogue.addInfinityFaults();
    }
    if (layout == PointLayout.EIP2537) {
      catalogue.addPaddingFaults();
    }
    return catalogue.defects();
  }

  private record Catalogue(Group group, PointLayout layout, List<Defect> defects) {
    private static final int FLAGS = COMPRESSED | INFINITY | LARGER_Y;

    void addRangeFaults() {
      Affine point = Affine.generator(group);
      List<BigInteger> numbers = Encodings.numbers(layout, point);
      for (int i = 0; i < numbers.size(); i++) {
        add("p as number " + i, replace(point, i, Element.P), Fault.COORDINATE_OUT_OF_RANGE);
        // Reducing this one, or masking its top bits, would give a valid point.
        if (i > 0 || !Encodings.isZcash(layout)) {
          add(
              "p added to number " + i,
              replace(point, i, numbers.get(i).add(Element.P)),
              Fault.COORDINATE_OUT_OF_RANGE);
          add(
              "top bit of number " + i,
              replace(point, i, numbers.get(i).setBit(383)),
              Fault.COORDINATE_OUT_OF_RANGE);
        }
      }
      add(
          "p in place of each zero",
          Encodings.withNumbers(layout, point, Collections.nCopies(numbers.size(), Element.P)),
          Fault.COORDINATE_OUT_OF_RANGE);
    }

    void addCurveFaults() {
      Affine generator = Affine.generator(group);
      Affine torsion = Outsiders.torsion(group);
      add(
          "an x with no y",
          encode(new Affine(Outsiders.impossibleX(group), generator.y())),
          Fault.NOT_ON_CURVE);
      if (layout != PointLayout.ZCASH_COMPRESSED) {
        Element zero = Affine.infinity(group).x();
        add("order r on another curve", encode(Outsiders.offCurve(group)), Fault.NOT_ON_CURVE);
        add("only x is zero", encode(new Affine(zero, generator.y())), Fault.NOT_ON_CURVE);
        add("only y is zero", encode(new Affine(generator.x(), zero)), Fault.NOT_ON_CURVE);
      }
      if (layout == PointLayout.ZCASH_UNCOMPRESSED) {
        add("zeros with no infinity flag", new byte[layout.bytes(group)], Fault.NOT_ON_CURVE);
      }
      add("large order", encode(Outsiders.outsideSubgroup(group)), Fault.NOT_IN_SUBGROUP);
      add("small order", encode(torsion), Fault.NOT_IN_SUBGROUP);
      add("the generator plus torsion", encode(generator.plus(torsion)), Fault.NOT_IN_SUBGROUP);
    }

    void addFlagFaults() {
      Set<Integer> legal =
          layout == PointLayout.ZCASH_COMPRESSED
              ? Set.of(COMPRESSED, COMPRESSED | LARGER_Y, COMPRESSED | INFINITY)
              : Set.of(0, INFINITY);
      Affine point = Affine.generator(group);
      for (int flags = 0; flags <= FLAGS; flags += LARGER_Y) {
        if (!legal.contains(flags)) {
          String name = "flags " + Integer.toHexString(flags);
          add(name + " on a point", withFlags(encode(point), flags), Fault.ILLEGAL_FLAGS);
          add(
              name + " on zeros",
              withFlags(new byte[layout.bytes(group)], flags),
              Fault.ILLEGAL_FLAGS);
          add(name + " on p", withFlags(replace(point, 0, Element.P), flags), Fault.ILLEGAL_FLAGS);
        }
      }
    }

    void addInfinityFaults() {
      Affine infinity = Affine.infinity(group);
      for (int start = 0; start < layout.bytes(group); start += Encodings.FP_BYTES) {
        int last = start + Encodings.FP_BYTES - 1;
        add(
            "infinity with byte " + start,
            Bytes.flip(encode(infinity), start, start == 0 ? 0x10 : 0x80),
            Fault.INFINITY_NOT_ZERO);
        add(
            "infinity with byte " + last,
            Bytes.flip(encode(infinity), last, 1),
            Fault.INFINITY_NOT_ZERO);
      }
      add("infinity with p", replace(infinity, 0, Element.P), Fault.INFINITY_NOT_ZERO);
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
            Bytes.flip(replace(point, 0, Element.P), start + 7, 1),
            Fault.PADDING_NOT_ZERO);
      }
    }

    private void add(String name, byte[] point, Fault fault) {
      defects.add(new Defect(layout + ": " + name, Row.of(layout, point), fault));
    }

    private byte[] encode(Affine point) {
      return Encodings.point(layout, point);
    }

    private byte[] replace(Affine point, int index, BigInteger number) {
      List<BigInteger> numbers = new ArrayList<>(Encodings.numbers(layout, point));
      numbers.set(index, number);
      return Encodings.withNumbers(layout, point, numbers);
    }

    private static byte[] withFlags(byte[] point, int flags) {
      return Bytes.flip(point, 0, (point[0] & FLAGS) ^ flags);
    }
  }
}
