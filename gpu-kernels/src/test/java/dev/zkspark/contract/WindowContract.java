package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** A streaming session gives each window's sum, whatever the width, split and pace. */
abstract class WindowContract {
  private static final int WIDEST_SMALL_WINDOW = 12;

  private final Backend backend;

  WindowContract(Backend backend) {
    this.backend = backend;
  }

  @EachGroup
  void narrowWindowsHoldTheDocumentedDigits(Group group) {
    for (int bits = Windows.MIN_BITS; bits <= WIDEST_SMALL_WINDOW; bits++) {
      assertWindowSums(group, Windows.all(bits));
    }
  }

  @Tag("large")
  @EachGroup
  void wideWindowsHoldTheDocumentedDigits(Group group) {
    for (int bits = WIDEST_SMALL_WINDOW + 1; bits < Windows.MAX_BITS; bits++) {
      assertWindowSums(group, Windows.all(bits));
    }
    // The buckets of all the widest windows would not fit a small card.
    for (int window : new int[] {0, 5, Windows.total(Windows.MAX_BITS) - 1}) {
      assertWindowSums(group, new Windows(Windows.MAX_BITS, window, 1));
    }
  }

  @EachGroup
  void anyRunOfWindowsCanBeComputedAlone(Group group) {
    for (int bits : new int[] {5, 8}) {
      int total = Windows.total(bits);
      for (int cut : new int[] {1, 7, total / 2, total - 1}) {
        assertWindowSums(group, new Windows(bits, 0, cut));
        assertWindowSums(group, new Windows(bits, cut, 1));
        assertWindowSums(group, new Windows(bits, cut, total - cut));
      }
    }
  }

  @EachGroup
  void noRowsGiveInfinityInEachWindow(Group group) {
    List<Point> sums =
        Sessions.windowSums(backend, spec(group, new Windows(9, 3, 4), 0), List.of());
    assertEquals(
        Collections.nCopies(4, Affine.infinity(group)), sums.stream().map(Affine::from).toList());
  }

  @EachGroup
  void expectedRowsAreOnlyAHint(Group group) {
    List<Term> terms = Term.random(group, 300);
    for (long expected : new long[] {0, 1, 299, 100_000}) {
      List<Point> sums =
          Sessions.windowSums(
              backend, spec(group, Windows.all(6), expected), Term.rows(group, terms));
      assertEquals(
          Term.sum(group, terms), Affine.from(Windows.combine(6, sums)), "expecting " + expected);
    }
  }

  @EachGroup
  void rowsMayArriveInSubmissionsOfAnySize(Group group) {
    List<Term> terms = Term.random(group, 210);
    List<Row> rows = Term.rows(group, terms);
    try (MsmSession session = backend.openMsm(spec(group, Windows.all(6), rows.size()))) {
      for (int size = 1, from = 0; from < rows.size(); from += size, size++) {
        session.submit();
        Sessions.submit(session, rows.subList(from, from + size));
        assertEquals(0, session.points().size() + session.scalars().size(), "rows left staged");
      }
      assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(6, session.finish())));
    }
  }

  @EachGroup
  void abandonedSessionLeavesNothingBehind(Group group) {
    try (MsmSession session = backend.openMsm(spec(group, Windows.all(4), 50))) {
      Sessions.submit(session, Term.rows(group, Term.random(group, 50)));
      Row.of(Outsiders.offCurve(group)).stagePoint(session.points());
    }
    assertWindowSums(group, Windows.all(4));
  }

  private void assertWindowSums(Group group, Windows windows) {
    List<Term> terms = Term.withScalars(scalars(group, windows.bits()));
    List<Point> sums =
        Sessions.windowSums(backend, spec(group, windows, terms.size()), Term.rows(group, terms));
    assertEquals(windows.count(), sums.size(), windows.toString());
    for (int i = 0; i < windows.count(); i++) {
      int window = windows.first() + i;
      long log =
          terms.stream()
              .mapToLong(term -> term.log() * digit(group, term.scalar(), windows.bits(), window))
              .sum();
      assertEquals(
          Multiples.of(group, log),
          Affine.from(sums.get(i)),
          "window " + window + " of " + windows);
    }
  }

  /** Random scalars, those around the centre, and those with the extreme digits of either sign. */
  private static List<BigInteger> scalars(Group group, int bits) {
    BigInteger r = ModR.of(group).r();
    // Any number of this many bits is below r / 2.
    int safeBits = r.bitLength() - 2;
    List<BigInteger> magnitudes =
        new ArrayList<>(List.of(ONE, r.shiftRight(1), ONE.shiftLeft(safeBits).subtract(ONE)));
    for (int parity = 0; parity < 2; parity++) {
      BigInteger extremes = BigInteger.ZERO;
      for (int bit = 0; bit < safeBits; bit++) {
        boolean isTopBit = bit % bits == bits - 1;
        if (isTopBit == (bit / bits % 2 == parity)) {
          extremes = extremes.setBit(bit);
        }
      }
      magnitudes.add(extremes);
    }
    Term.random(group, 8).forEach(term -> magnitudes.add(term.scalar()));
    return magnitudes.stream()
        .flatMap(magnitude -> Stream.of(magnitude, r.subtract(magnitude)))
        .toList();
  }

  /** The definition in {@link Windows}, word for word. */
  private static long digit(Group group, BigInteger scalar, int bits, int window) {
    BigInteger r = ModR.of(group).r();
    if (scalar.compareTo(r.shiftRight(1)) > 0) {
      return -digit(group, r.subtract(scalar), bits, window);
    }
    int low = window * bits;
    long number = scalar.shiftRight(low).mod(ONE.shiftLeft(bits)).longValueExact();
    long fromBelow = low > 0 && scalar.testBit(low - 1) ? 1 : 0;
    long toAbove = scalar.testBit(low + bits - 1) ? 1L << bits : 0;
    return number + fromBelow - toAbove;
  }

  private static MsmSpec spec(Group group, Windows windows, long expectedRows) {
    return new MsmSpec(PointSpec.of(group, false), false, windows, expectedRows);
  }
}
