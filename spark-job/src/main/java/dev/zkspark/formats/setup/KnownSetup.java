package dev.zkspark.formats.setup;

import static dev.zkspark.formats.setup.SetupList.logCeiling;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.vector.Fft;

/** Makes setups for benchmarks and tests. Whoever knows their tau can forge proofs. */
public final class KnownSetup {
  private static final ScalarField FIELD = Blobs.CURVE.scalars();

  private KnownSetup() {}

  /** A setup of the same size as Ethereum's. */
  public static TrustedSetup forBlobs(Backend backend, Fr tau) {
    return of(backend, tau, TrustedSetup.ETHEREUM_G1_POINTS, TrustedSetup.ETHEREUM_G2_POINTS);
  }

  /** A setup with {@code g1Points}, a power of two, in each list of G1. */
  public static TrustedSetup of(Backend backend, Fr tau, int g1Points, int g2Points) {
    SetupList g2;
    try (VectorSession session =
        Transfers.open(backend, Blobs.CURVE.g2(), 1 << logCeiling(g2Points))) {
      fillWithPowers(session, Blobs.CURVE.g2(), tau, logCeiling(g2Points));
      g2 = read(session, SetupList.G2_MONOMIAL, Blobs.CURVE.g2(), g2Points);
    }
    int logSize = logCeiling(g1Points);
    try (VectorSession session = Transfers.open(backend, Blobs.CURVE.g1(), 1 << logSize)) {
      fillWithPowers(session, Blobs.CURVE.g1(), tau, logSize);
      SetupList monomial = read(session, SetupList.G1_MONOMIAL, Blobs.CURVE.g1(), g1Points);
      session.input().transform(SetupList.TO_LAGRANGE.whole(logSize, 1));
      SetupList lagrange = read(session, SetupList.G1_LAGRANGE, Blobs.CURVE.g1(), g1Points);
      return new TrustedSetup("a setup of known tau", lagrange, g2, monomial);
    }
  }

  /** The FFT of (G, 0, ..., 0) is G at every position; scaling then makes point i tau^i G. */
  private static void fillWithPowers(VectorSession session, Group group, Fr tau, int logSize) {
    Transfers.load(new SetupList("", group, Point.generator(group).toCompressed()), session);
    Fr root = Fft.plain(Blobs.CURVE).root(logSize);
    Scaling powers = Scaling.geometric(FIELD.one(), tau);
    session
        .input()
        .transform(
            new Transform(
                logSize, 1, root, Order.NATURAL, Order.NATURAL, Scaling.none(FIELD), powers));
  }

  private static SetupList read(VectorSession session, String name, Group group, int count) {
    return new SetupList(name, group, Transfers.read(session, count, SetupList.LAYOUT));
  }
}
