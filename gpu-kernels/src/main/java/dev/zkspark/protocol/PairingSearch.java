package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import dev.zkspark.pairing.Pairing;
import dev.zkspark.pairing.PairingProduct;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the false ones among equations e(left, Q) = e(right, G2), each of which has a random
 * weight.
 *
 * <p>One product of pairings tests their sum. If that fails, the first half is tested, and the
 * second half's product is the quotient of the two. So one false equation among n costs log n
 * products, and no set of them costs more than n.
 */
final class PairingSearch {
  private static final Point G2 = Point.generator(Blobs.CURVE.g2());

  private final Point q;
  private final BitSet wrong = new BitSet();

  /** The two points in G1 of an equation. */
  record Equation(int number, Point left, Point right) {}

  private PairingSearch(Point q) {
    this.q = q;
  }

  /** The numbers of the equations that are false. */
  static BitSet wrong(List<Equation> equations, Point q) {
    PairingSearch search = new PairingSearch(q);
    List<Equation> open = new ArrayList<>();
    for (Equation equation : equations) {
      // Whole archives have infinity in place of their proofs, and that needs no pairing.
      if (equation.left().isInfinity()) {
        search.wrong.set(equation.number(), !equation.right().isInfinity());
      } else {
        open.add(equation);
      }
    }
    if (!open.isEmpty()) {
      search.narrow(open, search.product(open));
    }
    return search.wrong;
  }

  private void narrow(List<Equation> equations, PairingProduct product) {
    if (product.isOne()) {
      return;
    }
    if (equations.size() == 1) {
      wrong.set(equations.get(0).number());
      return;
    }
    List<Equation> first = equations.subList(0, equations.size() / 2);
    PairingProduct ofFirst = product(first);
    narrow(first, ofFirst);
    narrow(equations.subList(first.size(), equations.size()), product.over(ofFirst));
  }

  private PairingProduct product(List<Equation> equations) {
    Point left = equations.stream().map(Equation::left).reduce(Point::add).orElseThrow();
    Point right = equations.stream().map(Equation::right).reduce(Point::add).orElseThrow();
    return Pairing.product(
        Blobs.CURVE, List.of(new Pairing.Pair(left, q), new Pairing.Pair(right.negate(), G2)));
  }
}
