package dev.zkspark.job.fk20;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.protocol.Powers;
import dev.zkspark.table.Faults;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.Slice;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;

/** Reads and checks the powers, and builds an executor's tables from them. */
record TableBuilder(Fk20 fk20, PointSpec points, long expectedPolynomials) implements Serializable {

  BasesSpec tables() {
    return fk20.tables(expectedPolynomials);
  }

  private void requireRoom(Backend backend) {
    // The powers and the tables pass through the heap, of which they may take half.
    long heapBytes = 2L * (fk20.size() + fk20.tableSize()) * points.kind().bytes();
    boolean fitsHeap = heapBytes <= Runtime.getRuntime().maxMemory();
    if (!fitsHeap || fk20.tableSize() > backend.maxBases(points.group())) {
      throw new DeviceUnusableException(
          "the tables for %s coefficients do not fit; raise %s"
              .formatted(
                  fk20.size(),
                  fitsHeap && backend.device() == Device.GPU
                      ? "--gpu-memory"
                      : "--executor-memory, or in local mode --driver-memory"));
    }
  }

  Powers read(Backend backend, Slice powers, TaskClock clock) {
    requireRoom(backend);
    int count = fk20.powersNeeded();
    RowCursor cursor = powers.open();
    try (cursor) {
      return new Powers(
          fk20.curve(), SessionRows.checkedPoints(backend, points, cursor, count, clock));
    } catch (BadRowException bad) {
      throw Faults.blame(cursor, bad.row(), bad.fault());
    }
  }
}
