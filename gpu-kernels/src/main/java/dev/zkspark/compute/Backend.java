package dev.zkspark.compute;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.List;

/**
 * The seam between jobs and arithmetic. Every implementation gives equal results, so that sums from
 * different ones may be mixed.
 *
 * <p>A back end is shared by all the tasks of a JVM. A session belongs to the thread that opened
 * it. Opening one may wait for memory that other sessions hold, so a thread holds one at a time.
 */
public interface Backend extends AutoCloseable {
  /** What this back end computes on. */
  Device device();

  /** Describes the processor as it is now. */
  DeviceReport report();

  /** Starts one MSM over any number of rows, in bounded memory. */
  MsmSession openMsm(MsmSpec spec);

  /** Starts many MSMs whose rows each bring their own point. */
  BatchSession openBatch(PointSpec points, BatchSpec spec);

  /** Starts many MSMs whose rows name points among {@code bases} by position. */
  BatchSession openBatch(Bases bases, BatchSpec spec);

  /** Starts work on vectors of scalars and points. Load the bases that it will use first. */
  VectorSession openVectors(VectorSpec spec);

  /** The bytes that all {@link Bases} together may take at present. The rest is for sessions. */
  long residentLimit();

  /** The most points that one {@link Bases} may hold. */
  int maxBases(Group group);

  /**
   * Shares out {@code room} bytes among sets of bases that are needed at once, giving memory to the
   * precomputed multiples that save the most time. The plans come in the order of the specs. If the
   * points alone exceed the room, so do the plans.
   */
  List<BasesPlan> planBases(List<BasesSpec> sets, long room);

  /** Shares out all of {@link #residentLimit}. */
  default List<BasesPlan> planBases(List<BasesSpec> sets) {
    return planBases(sets, residentLimit());
  }

  /** Starts to load points that will stay in this back end's memory. */
  BasesLoader loadBases(BasesPlan plan);

  /** Plans one set of bases alone, and starts to load it. */
  default BasesLoader loadBases(BasesSpec spec) {
    return loadBases(planBases(List.of(spec)).get(0));
  }

  /**
   * Starts to load a matrix of at most that many terms, which will stay in this back end's memory,
   * and counts towards {@link #residentLimit}. For one that is used once, see {@link
   * VectorSession#loadMatrix}.
   */
  MatrixLoader loadMatrix(Curve curve, int terms);

  /** Makes room for that many scalars, which counts towards {@link #residentLimit}. */
  Stash newStash(Curve curve, int size);

  /**
   * Fills {@code out} with first, first + step, first + 2 step and so on, as uncompressed points.
   * Its length is a multiple of a point's, and a few megabytes at most.
   */
  void progression(Point first, Point step, byte[] out);

  /** Frees all memory. Sessions and bases must be closed first. */
  @Override
  void close();
}
