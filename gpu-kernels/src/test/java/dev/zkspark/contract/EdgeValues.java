package dev.zkspark.contract;

import static java.math.BigInteger.ONE;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Numbers at which carries, borrows and final subtractions go wrong. */
final class EdgeValues {
  private EdgeValues() {}

  /** Neighbours of 0, of half the modulus, of the modulus, and of every power of 2^32. */
  static List<BigInteger> below(BigInteger modulus) {
    List<BigInteger> centres =
        new ArrayList<>(List.of(ONE, modulus.shiftRight(1), modulus.subtract(ONE)));
    for (int bit = Integer.SIZE; bit < modulus.bitLength(); bit += Integer.SIZE) {
      centres.add(ONE.shiftLeft(bit));
      centres.add(modulus.shiftRight(bit).shiftLeft(bit));
    }
    centres.add(ONE.shiftLeft(modulus.bitLength() - 1));
    return centres.stream()
        .flatMap(centre -> Stream.of(centre.subtract(ONE), centre, centre.add(ONE)))
        .filter(value -> value.compareTo(modulus) < 0)
        .distinct()
        .toList();
  }

  /** Elements whose value is an edge, and elements whose Montgomery limbs are. */
  static List<Element> of(FieldKind kind) {
    List<Element> values = new ArrayList<>();
    for (BigInteger edge : below(Element.modulus(kind))) {
      values.add(Element.of(kind, edge));
      if (kind == FieldKind.FP2) {
        values.add(new Element(kind, BigInteger.ZERO, edge));
        values.add(new Element(kind, edge, edge));
        values.add(new Element(kind, ONE.negate(), edge));
      }
    }
    return values.stream()
        .flatMap(value -> Stream.of(value, value.overRadix()))
        .distinct()
        .toList();
  }
}
