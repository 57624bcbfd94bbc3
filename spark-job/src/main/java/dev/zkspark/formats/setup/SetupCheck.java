package dev.zkspark.formats.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.pairing.Pairing;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.Powers;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks that all lists of a setup come from one tau: the tau of the second point in G2.
 *
 * <p>Take a random z, and let S be the sum of z^i P_i. If S - G = tau z (S - z^(n-1) P_(n-1)), then
 * P_i = tau^i G for all i, except with negligible probability (Schwartz-Zippel). A pairing tests
 * the equation without knowing tau. The powers are the FFT of the Lagrange points, so both sides
 * can be computed from the Lagrange points too.
 */
final class SetupCheck {
  private static final ScalarField FIELD = Blobs.CURVE.scalars();
  private static final Point G1 = Point.generator(Blobs.CURVE.g1());
  private static final Point G2 = Point.generator(Blobs.CURVE.g2());

  /** What a list of G1 may turn out to hold. */
  private enum Content {
    LAGRANGE(true, Order.NATURAL, "the Lagrange points"),
    REVERSED_LAGRANGE(true, Order.BIT_REVERSED, "the Lagrange points in bit-reversed order"),
    POWERS(false, Order.NATURAL, "the powers of tau"),
    REVERSED_POWERS(false, Order.BIT_REVERSED, "the powers of tau in bit-reversed order");

    private final boolean lagrange;
    private final Order order;
    private final String description;

    Content(boolean lagrange, Order order, String description) {
      this.lagrange = lagrange;
      this.order = order;
      this.description = description;
    }
  }

  /** Two points, of which the first should be tau times the second. */
  private record Ratio(Point above, Point below) {}

  private final TrustedSetup setup;
  private final int size;
  private final int logSize;
  private final Fr z;

  private SetupCheck(TrustedSetup setup) {
    this.setup = setup;
    size = setup.g1().size();
    logSize = Integer.numberOfTrailingZeros(size);
    z = Challenge.draw(Fft.plain(Blobs.CURVE), logSize).z();
  }

  static Powers run(TrustedSetup setup, Backend backend) {
    return new SetupCheck(setup).run(backend);
  }

  private Powers run(Backend backend) {
    SetupList g2 = setup.g2Monomial();
    Point tauG2;
    Ratio g2Ratio;
    try (VectorSession session = Transfers.open(backend, Blobs.CURVE.g2(), g2.size())) {
      load(g2, session);
      if (!sum(session, 1, FIELD.one(), Order.NATURAL).equals(G2)) {
        throw refusal(g2.name() + " does not start with the generator of G2");
      }
      tauG2 = sum(session, 2, FIELD.one(), Order.NATURAL).add(G2.negate());
      g2Ratio = ratioOfPowers(session, g2, Order.NATURAL);
    }
    try (VectorSession session = Transfers.open(backend, Blobs.CURVE.g1(), size)) {
      checkG1(session, tauG2);
      if (setup.g1Monomial() == null) {
        session.input().transform(Fft.plain(Blobs.CURVE).whole(logSize, 1));
      }
      if (setup.g1Lagrange() == null) {
        refuseTauInDomain(session, tauG2);
      }
      Point tauG1 = sum(session, 2, FIELD.one(), Order.NATURAL).add(G1.negate());
      if (!Pairing.areEqual(G1, g2Ratio.above(), tauG1, g2Ratio.below())) {
        throw inconsistent(g2.name() + " does not hold the powers of the other lists' tau");
      }
      return new Powers(Blobs.CURVE, Transfers.read(session, size, PointLayout.UNCOMPRESSED));
    }
  }

  /** Checks the G1 lists. The session then holds the powers, if any, else the Lagrange points. */
  private void checkG1(VectorSession session, Point tauG2) {
    SetupList lagrange = setup.g1Lagrange();
    SetupList monomial = setup.g1Monomial();
    if (lagrange == null) {
      require(setup.g1(), identify(session, setup.g1(), Content.POWERS, tauG2), Content.POWERS);
      return;
    }
    Content first = identify(session, lagrange, Content.LAGRANGE, tauG2);
    if (monomial != null) {
      Content second = identify(session, monomial, Content.POWERS, tauG2);
      if (first == null && second == null) {
        throw inconsistent("neither list of G1 has the tau of " + SetupList.G2_MONOMIAL);
      }
      if (first == Content.POWERS && second == Content.LAGRANGE) {
        throw refusal(lagrange.name() + " and " + monomial.name() + " are swapped");
      }
      require(monomial, second, Content.POWERS);
    }
    require(lagrange, first, Content.LAGRANGE);
  }

  /** Refuses tau^n = 1, which shows as infinity among Lagrange points, but not among powers. */
  private void refuseTauInDomain(VectorSession session, Point tauG2) {
    Point lastPower =
        sum(session, size, FIELD.one(), Order.NATURAL)
            .add(sum(session, size - 1, FIELD.one(), Order.NATURAL).negate());
    if (Pairing.areEqual(lastPower, tauG2, G1, G2)) {
      throw refusal(
          "its tau is a root of unity, as before a ceremony's first contribution,"
              + " so the setup is degenerate");
    }
  }

  private void require(SetupList list, @Nullable Content found, Content expected) {
    if (found == null) {
      throw inconsistent(
          "%s does not hold %s for the tau of %s"
              .formatted(list.name(), expected.description, SetupList.G2_MONOMIAL));
    }
    if (found != expected) {
      throw refusal(
          "%s holds %s, but must hold %s in natural order"
              .formatted(list.name(), found.description, expected.description));
    }
  }

  /** Loads a G1 list and finds what it holds, or null. A correct list costs one pairing test. */
  private @Nullable Content identify(
      VectorSession session, SetupList list, Content expected, Point tauG2) {
    load(list, session);
    List<Content> candidates = new ArrayList<>(List.of(Content.values()));
    candidates.remove(expected);
    candidates.add(0, expected);
    for (Content content : candidates) {
      Ratio ratio =
          content.lagrange
              ? ratioOfLagrange(session, content.order)
              : ratioOfPowers(session, list, content.order);
      if (Pairing.areEqual(ratio.above(), G2, ratio.below(), tauG2)) {
        return content;
      }
    }
    return null;
  }

  /** Bit reversal keeps the last power last, so one row fewer omits it in either order. */
  private Ratio ratioOfPowers(VectorSession session, SetupList list, Order order) {
    return ratio(sum(session, list.size(), z, order), sum(session, list.size() - 1, z, order));
  }

  private Ratio ratioOfLagrange(VectorSession session, Order order) {
    Fft fft = new Fft(Blobs.CURVE.defaultRoot(), false, FIELD.one(), order, Order.NATURAL);
    Point all =
        session.input().weightedSum(size, new Challenge(fft, logSize, z, FIELD.one()).input(0));
    Point lastPower = sum(session, size, fft.root(logSize).inverse(), order);
    return ratio(all, all.add(lastPower.multiply(z.pow(size - 1)).negate()));
  }

  private Ratio ratio(Point all, Point allButLast) {
    return new Ratio(all.add(Point.generator(all.group()).negate()), allButLast.multiply(z));
  }

  /** The sum of base^i P_i over the first {@code rows} positions, which are in {@code order}. */
  private Point sum(VectorSession session, int rows, Fr base, Order order) {
    // The G2 list may be longer than the G1 lists. It is only summed in natural order.
    int logRun = Math.max(logSize, SetupList.logCeiling(rows));
    return session
        .input()
        .weightedSum(
            rows,
            new Weights(
                0,
                logRun,
                order,
                FIELD.one(),
                FIELD.one(),
                base,
                FIELD.zero(),
                Fft.plain(Blobs.CURVE).root(logRun)));
  }

  private void load(SetupList list, VectorSession session) {
    session.clear();
    try {
      Transfers.load(list, session);
    } catch (BadRowException bad) {
      throw refusal(list.name() + ", point " + bad.row() + ": " + bad.fault().description());
    }
    for (int i = 0; i < list.size(); i++) {
      // Only a tau of zero or a root of unity gives infinity, and anyone can guess those.
      if (Byte.toUnsignedInt(list.point(i)[0]) == Blobs.CURVE.encoding().compressedInfinity) {
        throw refusal(
            list.name() + ", point " + i + ": it is infinity, so the setup is degenerate");
      }
    }
  }

  private BadInputException inconsistent(String cause) {
    return refusal("the lists are inconsistent: " + cause);
  }

  private BadInputException refusal(String cause) {
    return TrustedSetup.refusal(setup.file(), cause);
  }
}
