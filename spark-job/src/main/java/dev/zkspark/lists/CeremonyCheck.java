package dev.zkspark.lists;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.pairing.Pairing;
import dev.zkspark.table.RowRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Checks that a ceremony's lists hold the powers of one tau, and that its Lagrange bases, if it has
 * any, are those of the powers. Who contributed is not checked here.
 *
 * <p>Let S be the sum of z^j P_j over a list of n points, for a random z. Each point is tau times
 * the one before it if S - P_0 = tau z (S - z^(n-1) P_(n-1)), which a pairing tests. The sum of the
 * first m terms must also be that of the Lagrange basis of size m under {@link
 * RandomWeights#series}. So each point of the file is in one MSM.
 */
public final class CeremonyCheck {
  private final CeremonyLists powers;
  private final List<Records> lagrange;
  private final int twoAdicity;
  private final Point g1;
  private final Point g2;
  private final RandomWeights weights;
  private final Map<Sum, Point> values = new HashMap<>();

  /** The Lagrange basis of the first 2^logSize points of {@code list}, within {@code section}. */
  private record Basis(Records list, Records section, int logSize) {
    long size() {
      return 1L << logSize;
    }
  }

  /** {@code lagrange} is empty, or has a section of bases for each list. */
  CeremonyCheck(CeremonyLists powers, List<Records> lagrange, int twoAdicity) {
    this.powers = powers;
    this.lagrange = lagrange;
    this.twoAdicity = twoAdicity;
    Curve curve = powers.curve();
    g1 = Point.generator(curve.g1());
    g2 = Point.generator(curve.g2());
    weights = RandomWeights.draw(curve);
  }

  /** A check of the powers alone. */
  public static CeremonyCheck of(CeremonyLists powers) {
    return new CeremonyCheck(powers, List.of(), powers.curve().scalars().maxLogSize());
  }

  /** A check of the powers and, if the file is prepared, of every Lagrange basis. */
  public static CeremonyCheck of(Ptau ptau) {
    CeremonyLists powers = ptau.powers();
    return new CeremonyCheck(powers, ptau.lagrange(), powers.curve().scalars().maxLogSize());
  }

  /** The number of rows that the check adds to its progress. */
  public long rows() {
    return Stream.concat(powers.lists().stream(), lagrange.stream())
        .mapToLong(Records::count)
        .sum();
  }

  /**
   * Runs the check, and tells the first thing that is wrong.
   *
   * @throws dev.zkspark.spark.BadInputException for a point that is not in its group, or a power
   *     that is infinity
   */
  public Optional<String> flaw(ListSums sums) {
    Point betaG2 = powers.betaG2().point(0);
    List<Sum> wanted = new ArrayList<>();
    powers.lists().forEach(list -> wanted.addAll(firstTerms(list, list.count())));
    bases().forEach(basis -> wanted.addAll(sumsOf(basis)));
    List<Point> computed = sums.of(wanted);
    for (int i = 0; i < wanted.size(); i++) {
      values.put(wanted.get(i), computed.get(i));
    }
    return flawOfFirstPoints(betaG2).or(this::flawOfPowers).or(this::flawOfBases);
  }

  private Optional<String> flawOfFirstPoints(Point betaG2) {
    for (Records list : List.of(powers.tauG1(), powers.tauG2())) {
      Point first = list.point(0);
      if (!first.equals(Point.generator(first.group()))) {
        return Optional.of(list.name() + " does not start with the generator");
      }
    }
    if (powers.power() > 0 && !isTauTimes(powers.tauG1().point(1), g1)) {
      return Optional.of("tau_g1 and tau_g2 have different values of tau in row 1");
    }
    return Pairing.areEqual(powers.betaTauG1().point(0), g2, g1, betaG2)
        ? Optional.empty()
        : Optional.of("beta_g2 and row 0 of beta_tau_g1 have different values of beta");
  }

  private Optional<String> flawOfPowers() {
    return powers.lists().stream()
        .filter(list -> list.count() > 1 && !holdsPowers(list))
        .findFirst()
        .map(list -> "the points of " + list.name() + " are not successive powers of tau");
  }

  private boolean holdsPowers(Records list) {
    Fr z = weights.z();
    long last = list.count() - 1;
    Point all = total(firstTerms(list, list.count()));
    Point allButLast = all.add(list.point(last).multiply(z.pow(last)).negate());
    return isTauTimes(all.add(list.point(0).negate()), allButLast.multiply(z));
  }

  private Optional<String> flawOfBases() {
    return bases().stream()
        .filter(basis -> !matchesPowers(basis))
        .findFirst()
        .map(
            basis ->
                "the Lagrange block of size 2^%s in %s does not match %s"
                    .formatted(basis.logSize(), basis.section().name(), basis.list().name()));
  }

  /**
   * The largest basis of tau_g1 needs one more power than the list has. It was made with infinity
   * there, or with the true power if the file was cut from a larger one.
   */
  private boolean matchesPowers(Basis basis) {
    Records list = basis.list();
    Point excess = total(sumsOf(basis)).add(total(firstTerms(list, basis.size())).negate());
    if (excess.isInfinity() || basis.size() <= list.count()) {
      return excess.isInfinity();
    }
    Point last = list.point(list.count() - 1);
    if (powers.power() == 0) {
      // The file does not have tau. Whatever it is, the basis adds up to the generator.
      return basis.section().point(1).add(basis.section().point(2)).equals(last);
    }
    return isTauTimes(excess, last.multiply(weights.z().pow(list.count())));
  }

  private boolean isTauTimes(Point above, Point below) {
    return above.group() == g1.group()
        ? Pairing.areEqual(above, g2, below, powers.tauG2().point(1))
        : Pairing.areEqual(g1, above, powers.tauG1().point(1), below);
  }

  private List<Basis> bases() {
    List<Basis> bases = new ArrayList<>();
    for (int i = 0; i < lagrange.size(); i++) {
      for (int logSize = 0; 1L << logSize <= lagrange.get(i).count(); logSize++) {
        bases.add(new Basis(powers.lists().get(i), lagrange.get(i), logSize));
      }
    }
    return bases;
  }

  /** The sum of z^j P_j for j below {@code terms}, in parts that end where a basis does. */
  private List<Sum> firstTerms(Records list, long terms) {
    List<Sum> parts = new ArrayList<>();
    for (long start = 0; start < Math.min(terms, list.count()); ) {
      long end = lagrange.isEmpty() ? terms : Math.min(Math.max(1, 2 * start), list.count());
      parts.add(new Sum(list, new RowRange(start, end), weights.powersFrom(start)));
      start = end;
    }
    return parts;
  }

  private List<Sum> sumsOf(Basis basis) {
    List<Sum> parts = new ArrayList<>();
    long start = basis.size() - 1;
    for (Coset coset : Coset.ofBasis(weights.z().field(), basis.logSize(), twoAdicity)) {
      RowRange rows = new RowRange(start, start + coset.size());
      parts.add(new Sum(basis.section(), rows, weights.series(coset, basis.size())));
      start = rows.end();
    }
    return parts;
  }

  private Point total(List<Sum> parts) {
    return parts.stream().map(values::get).reduce(Point::add).orElseThrow();
  }
}
