package dev.zkspark.contract;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Point;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;

/** Feeds rows to sessions, as a job's task would. */
final class Sessions {
  private Sessions() {}

  /** Stages rows 0 to {@code rows - 1}, and submits after every {@code step} and at the end. */
  static void feed(int rows, int step, IntConsumer stage, Runnable submit) {
    for (int row = 0; row < rows; row++) {
      stage.accept(row);
      if ((row + 1) % step == 0 || row + 1 == rows) {
        submit.run();
      }
    }
  }

  static List<Point> windowSums(Backend backend, MsmSpec spec, List<Row> rows) {
    try (MsmSession session = backend.openMsm(spec)) {
      submit(session, rows);
      return session.finish();
    }
  }

  static void submit(MsmSession session, List<Row> rows) {
    IntConsumer stage =
        row -> {
          rows.get(row).stagePoint(session.points());
          rows.get(row).stageScalar(session.scalars());
        };
    feed(rows.size(), session.points().capacity(), stage, session::submit);
  }

  /** Submits rows that bring their own points. */
  static void submit(BatchSession session, List<Row> rows, IntUnaryOperator keyOfRow) {
    submitKeyed(session, rows, keyOfRow, row -> rows.get(row).stagePoint(session.points()));
  }

  /** Submits the rows' scalars, each with a position among the session's bases. */
  static void submit(
      BatchSession session,
      List<Row> rows,
      IntUnaryOperator keyOfRow,
      IntUnaryOperator positionOfRow) {
    submitKeyed(
        session,
        rows,
        keyOfRow,
        row -> session.positions().put(session.scalars().size(), positionOfRow.applyAsInt(row)));
  }

  private static void submitKeyed(
      BatchSession session, List<Row> rows, IntUnaryOperator keyOfRow, IntConsumer stagePoint) {
    IntConsumer stage =
        row -> {
          stagePoint.accept(row);
          session.keys().put(session.scalars().size(), keyOfRow.applyAsInt(row));
          rows.get(row).stageScalar(session.scalars());
        };
    feed(rows.size(), session.scalars().capacity(), stage, session::submit);
  }

  /** Loads the rows' points, in the order of the rows. */
  static Bases load(
      Backend backend,
      PointSpec spec,
      long expectedMsms,
      List<Row> rows,
      IntUnaryOperator positionOfRow) {
    BasesPlan plan =
        backend.planBases(List.of(BasesSpec.of(spec, rows.size(), expectedMsms))).get(0);
    return load(backend, plan, rows, positionOfRow);
  }

  static Bases load(
      Backend backend, BasesPlan plan, List<Row> rows, IntUnaryOperator positionOfRow) {
    try (BasesLoader loader = backend.loadBases(plan)) {
      IntConsumer stage =
          row -> {
            loader.positions().put(loader.points().size(), positionOfRow.applyAsInt(row));
            rows.get(row).stagePoint(loader.points());
          };
      feed(rows.size(), loader.points().capacity(), stage, loader::submit);
      return loader.finish();
    }
  }
}
