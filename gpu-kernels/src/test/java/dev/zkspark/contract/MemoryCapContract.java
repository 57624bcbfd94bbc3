package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** For back ends whose memory can be capped: work that exceeds the cap is split to fit. */
@Tag("large")
@Execution(ExecutionMode.SAME_THREAD)
abstract class MemoryCapContract {
  /** The rows of a G1 case, and the buckets of all 16-bit windows, each exceed this. */
  static final long CAP_BYTES = 48 << 20;

  private static final int G1_ROWS = 500_000;

  private final Backend starved;

  MemoryCapContract(Backend starved) {
    this.starved = starved;
  }

  /** The tables shrink, and the batches too. */
  @Test
  void moreBlobsThanFit() {
    Ckzg.check(starved, 3 * Ckzg.kinds(), 1 << 20);
  }

  @EachGroup
  void moreRowsThanFit(Group group) {
    List<Term> terms = Term.random(G1_ROWS / group.degree());
    Msm.on(starved, group, Route.STREAM).assertSum(terms);
    Msm.on(starved, group, Route.BATCH).assertSum(terms);
  }

  @EachGroup
  void moreBucketsThanFit(Group group) {
    List<Term> terms = Term.random(100_000);
    MsmSpec spec = new MsmSpec(PointSpec.of(group, false), false, Windows.all(16), terms.size());
    List<Point> sums = Sessions.windowSums(starved, spec, Term.rows(group, terms));
    assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(16, sums)));
  }

  /** A row has up to 128 digits, which leaves room for few rows at once. */
  @EachGroup
  void narrowestWindows(Group group) {
    List<Term> terms = Term.random(20_000);
    Windows windows = Windows.all(Windows.MIN_BITS);
    MsmSpec spec = new MsmSpec(PointSpec.of(group, true), false, windows, terms.size());
    List<Point> sums = Sessions.windowSums(starved, spec, Term.rows(group, terms));
    assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(windows.bits(), sums)));
  }

  @EachGroup
  void moreKeysThanHaveBuckets(Group group) {
    int keys = 1000;
    Batch batch =
        Batch.random(group, Term.random(50), 1000, IntStream.range(0, keys).toArray())
            .withSmallSums();
    try (BatchSession session =
        starved.openBatch(PointSpec.of(group, false), new BatchSpec(false, 1000, keys))) {
      batch.submitTo(session, Route.BATCH);
      Batch.assertSums(session, keys, batch);
    }
  }

  @EachGroup
  void theMostBases(Group group) {
    List<Term> terms = Term.random(Math.min(starved.maxBases(group), G1_ROWS));
    Msm.on(starved, group, Route.BASES).assertSum(terms);
    Msm.on(starved, group, Route.PRECOMPUTED_BASES).assertSum(terms);
  }

  @EachGroup
  void badRowBeyondWhatFits(Group group) {
    List<Row> rows = Term.rows(group, Term.random(G1_ROWS / group.degree()));
    int bad = rows.size() - 2;
    rows.set(bad, Row.of(Outsiders.torsion(group)));
    Msm.on(starved, group, Route.STREAM).assertRefuses(rows, bad, Fault.NOT_IN_SUBGROUP, "torsion");
  }

  @Test
  void threadsTakeTurnsWithTheMemory() throws Exception {
    ConcurrencyContract.inParallel(
        thread ->
            Msm.on(starved, Group.values()[thread % 2], thread < 4 ? Route.STREAM : Route.BATCH)
                .assertSum(Term.random(60_000 + thread)));
  }

  @EachKind
  void theLargestFftSession(ElementKind kind) {
    int rows = (int) FftSpec.rowsWithin(kind.group(), CAP_BYTES);
    int longest = Integer.numberOfTrailingZeros(Integer.highestOneBit(rows));
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(starved, kind.spec(rows))) {
      for (int logSize : new int[] {0, 5, longest}) {
        int count = rows >> logSize;
        Scaling scaling = FftScalingContract.lastLines(logSize, count, Order.BIT_REVERSED);
        Fft.of(logSize, count).scaled(scaling, scaling).check(array, signal);
      }
      CombinationContract.checkPowers(array, signal);
    }
  }

  @Test
  void fftSessionsTakeTurnsWithTheMemory() throws Exception {
    ConcurrencyContract.inParallel(
        thread -> {
          ElementKind kind = ElementKind.values()[thread % 3];
          int rows = (int) FftSpec.rowsWithin(kind.group(), CAP_BYTES);
          try (FftArray array = FftArray.open(starved, kind.spec(rows))) {
            Fft.of(4, rows >> 4).check(array, Signal.varied(kind));
          }
        });
  }
}
