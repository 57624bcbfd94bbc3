package dev.zkspark.job.setup;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.FrWords;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.spark.util.LongAccumulator;
import scala.Tuple2;

/** What the tasks of a setup do. Each writes its results as new files, so it may run again. */
record SetupTask(SetupPlan plan, Placement placement, PartFiles files, LongAccumulator progress)
    implements Serializable {
  /** The unit of progress is a byte copied into the key. Hashing a byte counts this many units. */
  static final long HASH_WORK = 4;

  /** The units of progress for one pass over a term, on each kind of device. */
  private static final long GPU_TERM_WORK = 48;

  private static final long CPU_TERM_WORK = 1024;

  /** Every batch may send a sum for each wire, so even a small tile needs room to gather them. */
  private static final int FEWEST_TILE_SESSION_ROWS = 1 << 8;

  private static final int COEFFICIENTS_AT_ONCE = 1 << 13;

  /**
   * A task's result.
   *
   * @param files one file, or for a tile one as the key stores it and one as it is hashed
   */
  record Written(List<Segment.Stored> files, TaskTimes times) implements Serializable {
    Segment.Stored first() {
      return files.get(0);
    }

    Segment.Stored last() {
      return files.get(files.size() - 1);
    }
  }

  /** What one pass over a term counts in the progress. */
  static long termWork(Placement placement) {
    return placement.device() == Device.GPU ? GPU_TERM_WORK : CPU_TERM_WORK;
  }

  <R> R withPoints(PointSpec spec, int size, TaskClock clock, Function<TaskPoints, R> work) {
    return placement.compute(
        backend -> {
          try (TaskPoints points = new TaskPoints(backend, spec, size, clock)) {
            return work.apply(points);
          }
        });
  }

  /** Adds up a tile's partial sums. The result's times include those that the senders report. */
  Written tile(Tile tile, Iterator<Tuple2<Integer, ByteBuffer>> blocks) {
    TaskClock clock = new TaskClock();
    Group group = plan.group(tile.list());
    int wires = (int) tile.wires().size();
    return withPoints(
        PointSpec.of(group, false),
        Math.max(2 * wires, Math.min(plan.sessionRows(), FEWEST_TILE_SESSION_ROWS)),
        clock,
        points -> {
          TileSums sums = new TileSums(group, points, wires);
          TaskTimes senders = TaskTimes.NONE;
          while (blocks.hasNext()) {
            ByteBuffer block = blocks.next()._2();
            clock.didRead();
            Optional<TaskTimes> note = PartialSums.readNote(block);
            if (note.isPresent()) {
              senders = senders.plus(note.get());
            } else {
              sums.add(block);
            }
            clock.didCompute();
          }
          sums.finish();
          List<Segment.Stored> forms =
              List.of(
                  points.write(wires, PointLayout.MONTGOMERY, files),
                  points.write(wires, HashedForm.UNCOMPRESSED.layout(), files));
          return new Written(forms, senders.plus(clock.times()));
        });
  }

  /** The terms of A and B as listed, each value times 2^512, which is how a key holds them. */
  Written coefficients(KeyRows rows) {
    TaskClock clock = new TaskClock();
    FrWords field = plan.circuit().curve().scalars().words();
    // A Montgomery product divides by 2^256, so this factor multiplies by 2^512.
    long[] twoTo768 =
        field.toMontgomery(field.toMontgomery(field.toMontgomery(new long[] {1, 0, 0, 0})));
    long[] value = new long[FrWords.COUNT];
    long[] stored = new long[FrWords.COUNT];
    ByteBuffer records =
        ByteBuffer.allocate(COEFFICIENTS_AT_ONCE * Zkey.COEFFICIENT_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN);
    try (ByteWriter out = files.bytes()) {
      for (Iterator<TermBatch> batches = rows.batches(COEFFICIENTS_AT_ONCE); batches.hasNext(); ) {
        TermBatch batch = batches.next();
        clock.didRead();
        for (int term = 0; term < batch.size(); term++) {
          if (batch.matrix(term) != R1cs.C) {
            batch.copyValue(term, value);
            field.multiply(stored, value, twoTo768);
            records
                .putInt(batch.matrix(term))
                .putInt((int) batch.row(term))
                .putInt((int) batch.wire(term));
            for (long word : stored) {
              records.putLong(word);
            }
          }
        }
        clock.didCompute();
        out.write(records.flip());
        records.clear();
        clock.didWrite();
      }
      return new Written(List.of(out.finish()), clock.times());
    }
  }
}
