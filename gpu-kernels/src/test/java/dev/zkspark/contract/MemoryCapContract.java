package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** For back ends whose memory can be capped: work that exceeds the cap is split to fit. */
@Tag("large")
@Execution(ExecutionMode.SAME_THREAD)
abstract class MemoryCapContract {
  /** The rows of a case, and the buckets of all 16-bit windows, each exceed this. */
  static final long CAP_BYTES = 48 << 20;

  private final Backend starved;

  MemoryCapContract(Backend starved) {
    this.starved = starved;
  }

  /** Their points take 48 MB, and their scalars go beyond the cap. */
  private static int rowsBeyondCap(Group group) {
    return 48_000_000 / PointLayout.UNCOMPRESSED.bytes(group);
  }

  /** The tables shrink, and the batches too. */
  @Test
  void moreBlobsThanFit() {
    Cases.assumeRuns(Curve.BLS12_381);
    Ckzg.check(starved, 3 * Ckzg.kinds(), 1 << 20);
  }

  @Nested
  class BlobAudits extends AuditContract {
    BlobAudits() {
      super(starved, 150);
    }
  }

  @EachGroup
  void moreRowsThanFit(Group group) {
    List<Term> terms = Term.random(group, rowsBeyondCap(group));
    Msm.on(starved, group, Route.STREAM).assertSum(terms);
    Msm.on(starved, group, Route.BATCH).assertSum(terms);
  }

  /** The bases take up to 19 MB, and sorting all their digits at once would exceed the rest. */
  @EachGroup
  void singleMsmInChunks(Group group) {
    int rows = Math.min(200_000, rowsBeyondCap(group) * 2 / 5);
    ScalarStepContract.assertMsm(starved, group, Term.random(group, rows), 1);
  }

  @EachGroup
  void moreBucketsThanFit(Group group) {
    List<Term> terms = Term.random(group, 100_000);
    MsmSpec spec = new MsmSpec(PointSpec.of(group, false), false, Windows.all(16), terms.size());
    List<Point> sums = Sessions.windowSums(starved, spec, Term.rows(group, terms));
    assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(16, sums)));
  }

  /** A row has up to 128 digits, which leaves room for few rows at once. */
  @EachGroup
  void narrowestWindows(Group group) {
    List<Term> terms = Term.random(group, 20_000);
    Windows windows = Windows.all(Windows.MIN_BITS);
    MsmSpec spec = new MsmSpec(PointSpec.of(group, true), false, windows, terms.size());
    List<Point> sums = Sessions.windowSums(starved, spec, Term.rows(group, terms));
    assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(windows.bits(), sums)));
  }

  @EachGroup
  void moreKeysThanHaveBuckets(Group group) {
    int keys = 1000;
    Batch batch =
        Batch.random(group, Term.random(group, 50), 1000, IntStream.range(0, keys).toArray())
            .withSmallSums();
    try (BatchSession session =
        starved.openBatch(PointSpec.of(group, false), new BatchSpec(false, 1000, keys))) {
      batch.submitTo(session, Route.BATCH);
      Batch.assertSums(session, keys, batch);
    }
  }

  @EachGroup
  void theMostBases(Group group) {
    List<Term> terms =
        Term.random(group, Math.min(starved.maxBases(group), rowsBeyondCap(group.curve().g1())));
    Msm.on(starved, group, Route.BASES).assertSum(terms);
    Msm.on(starved, group, Route.PRECOMPUTED_BASES).assertSum(terms);
  }

  @EachGroup
  void badRowBeyondWhatFits(Group group) {
    List<Row> rows = Term.rows(group, Term.random(group, rowsBeyondCap(group)));
    int bad = rows.size() - 2;
    rows.set(bad, Row.of(Outsiders.lastRefused(group)));
    Msm.on(starved, group, Route.STREAM)
        .assertRefuses(rows, bad, Outsiders.lastFault(group), "the last row but one");
  }

  @Test
  void threadsTakeTurnsWithTheMemory() throws Exception {
    ConcurrencyContract.inParallel(
        thread -> {
          Group group = Cases.groups().get(thread % Cases.groups().size());
          Msm.on(starved, group, thread < 4 ? Route.STREAM : Route.BATCH)
              .assertSum(Term.random(group, 60_000 + thread));
        });
  }

  @EachKind
  void theLargestFftSession(Kind kind) {
    int rows = kind.rowsWithin(CAP_BYTES);
    int longest = Integer.numberOfTrailingZeros(Integer.highestOneBit(rows));
    Signal signal = Signal.varied(kind);
    try (FftArray array = FftArray.open(starved, kind, rows)) {
      for (int logSize : new int[] {0, 5, longest}) {
        int count = rows >> logSize;
        Scaling scaling =
            FftScalingContract.lastLines(kind.modR(), logSize, count, Order.BIT_REVERSED);
        Fft.of(kind, logSize, count).scaled(scaling, scaling).check(array, signal);
      }
      CombinationContract.checkPowers(array, signal);
    }
  }

  @Test
  void fftSessionsTakeTurnsWithTheMemory() throws Exception {
    ConcurrencyContract.inParallel(
        thread -> {
          Kind kind = Cases.kinds().get(thread % Cases.kinds().size());
          int rows = kind.rowsWithin(CAP_BYTES);
          try (FftArray array = FftArray.open(starved, kind, rows)) {
            Fft.of(kind, 4, rows >> 4).check(array, Signal.varied(kind));
          }
        });
  }
}
