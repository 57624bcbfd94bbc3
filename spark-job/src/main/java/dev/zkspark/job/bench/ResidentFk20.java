package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.protocol.Powers;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Times FK20 over random polynomials that are in the back end's memory, with its tables built. The
 * first run's proofs are checked, all of them, by a random weighted sum against the known tau.
 * Every later run must give the same bytes.
 */
public record ResidentFk20(Fk20 fk20, int polynomials, int runs) implements Resident {

  /** Large, so that the back end builds the tables that a long job would get. */
  private static final int EXPECTED_RUNS = 1 << 10;

  private static final PointLayout LAYOUT = PointLayout.COMPRESSED;

  @Override
  public int rows() {
    return polynomials;
  }

  @Override
  public int sharesUnderCap() {
    return 1;
  }

  @Override
  public List<Timing> time(Backend backend) {
    byte[] proofs = new byte[polynomials * fk20.proofs() * LAYOUT.bytes(fk20.curve().g1())];
    Timing timing;
    try (Bases tables = fk20.loadTables(backend, powers(), (long) EXPECTED_RUNS * polynomials);
        VectorSession session = backend.openVectors(fk20.spec(polynomials, false))) {
      proveAll(session, tables, proofs);
      timing =
          Timing.ofChecked(
              runs,
              () -> {
                byte[] again = new byte[proofs.length];
                long nanos = proveAll(session, tables, again);
                return Timing.Run.of(nanos, Arrays.equals(proofs, again));
              });
    }
    requireClosedForm(backend, proofs);
    return List.of(timing);
  }

  private RandomScalars coefficients() {
    return new RandomScalars(fk20.curve(), 1);
  }

  private Powers powers() {
    KnownTau known = new KnownTau(fk20.curve());
    Fr tau = known.tau();
    int width = PointLayout.UNCOMPRESSED.bytes(fk20.curve().g1());
    ByteBuffer points = ByteBuffer.allocate(fk20.powersNeeded() * width);
    IntStream.range(0, fk20.powersNeeded())
        .parallel()
        .forEach(i -> points.put(i * width, known.times(tau.pow(i)).toUncompressed()));
    return new Powers(fk20.curve(), points.array());
  }

  /** Proves all polynomials, in one batch if they fit. Returns nanoseconds, without transfers. */
  private long proveAll(VectorSession session, Bases tables, byte[] proofs) {
    ByteBuffer target = ByteBuffer.wrap(proofs);
    long nanos = 0;
    for (int first = 0; first < polynomials; first += session.batch()) {
      int count = Math.min(session.batch(), polynomials - first);
      load(session, first * fk20.size(), (first + count) * fk20.size());
      // Rows are decoded by the next step or read, which must not be the timed one.
      session.scalarVector(VectorSpec.INPUT).readFirst(1);
      long start = System.nanoTime();
      PointVector proved = fk20.prove(session, count, tables, Order.NATURAL);
      proved.readFirst(1, LAYOUT);
      nanos += System.nanoTime() - start;
      target.put(proved.readFirst(count * fk20.proofs(), LAYOUT));
    }
    return nanos;
  }

  private void load(VectorSession session, int start, int end) {
    session.clear();
    int chunk = session.scalars().capacity();
    for (int first = start; first < end; first += chunk) {
      int count = Math.min(chunk, end - first);
      session.scalars().slots().put(0, coefficients().encode(first, count));
      session.scalars().added(ScalarLayout.BIG_ENDIAN, count);
      session.append();
    }
  }

  private void requireClosedForm(Backend backend, byte[] proofs) {
    KnownTau known = new KnownTau(fk20.curve());
    ScalarField field = fk20.curve().scalars();
    Fr perPolynomial = field.random();
    Fr perProof = field.random();
    WeightedRows combined = new WeightedRows(field, fk20.size());
    for (int each = 0; each < polynomials; each++) {
      byte[] coefficients = coefficients().encode((long) each * fk20.size(), fk20.size());
      combined.add(coefficients, 0, perPolynomial.pow(each));
    }
    int width = LAYOUT.bytes(fk20.curve().g1());
    List<byte[]> points =
        IntStream.range(0, proofs.length / width)
            .mapToObj(i -> Arrays.copyOfRange(proofs, i * width, (i + 1) * width))
            .toList();
    int logProofs = Integer.numberOfTrailingZeros(fk20.proofs());
    Weights weights =
        new Weights(
            0,
            logProofs,
            Order.NATURAL,
            field.one(),
            perPolynomial,
            perProof,
            field.zero(),
            field.one());
    KnownTau.require(
        known
            .weigh(backend, points, weights)
            .equals(known.cellProofSum(fk20, combined.toList(), perProof)),
        "proofs");
  }
}
