package dev.zkspark.lists;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Records;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Ranges of one list that a task loads, checks and sums, in turn and in one session. */
record SumTask(Records list, List<Load> loads) implements Serializable {
  /** Rows that are loaded at once, with their weights in each sum, by that sum's number. */
  record Load(RowRange rows, Map<Integer, Weights> weights) implements Serializable {}

  /** The task's share of each sum, by that sum's number. */
  record Done(Map<Integer, Point> shares, TaskTimes times) implements Serializable {}

  long rows() {
    return loads.stream().mapToLong(load -> load.rows().size()).sum();
  }

  Done compute(Backend backend) {
    TaskClock clock = new TaskClock();
    Map<Integer, Point> shares = new HashMap<>();
    ColumnSpec checked = list.encoding().spec(true, false);
    long longest = loads.stream().mapToLong(load -> load.rows().size()).max().orElseThrow();
    try (VectorSession session = backend.openVectors(VectorSpec.of(checked, (int) longest))) {
      clock.didCompute();
      for (Load load : loads) {
        int rows = (int) load.rows().size();
        read(load.rows(), new SessionRows(session), clock);
        load.weights()
            .forEach(
                (sum, weights) ->
                    shares.merge(sum, session.input().weightedSum(rows, weights), Point::add));
        session.clear();
        clock.didCompute();
      }
    }
    return new Done(shares, clock.times());
  }

  private void read(RowRange rows, SessionRows session, TaskClock clock) {
    try (RowCursor cursor = list.slice(rows).open()) {
      session.load(cursor, (int) rows.size(), Positions.from(0), clock);
      session.flush();
    } catch (BadRowException bad) {
      throw list.blame(rows.start() + bad.row(), bad.fault());
    }
  }
}
