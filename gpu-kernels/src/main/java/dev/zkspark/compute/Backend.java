package dev.zkspark.compute;

import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;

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

  /** Starts transforms over an array of scalars or points. */
  FftSession openFft(FftSpec spec);

  /** Starts a batch of polynomials. Open it after loading the bases that it will use. */
  PolynomialSession openPolynomials(PolynomialSpec spec);

  /** The most points that one {@link Bases} may hold while leaving room for sessions. */
  int maxBases(Group group);

  /**
   * Starts to load points that will stay in this back end's memory.
   *
   * @param count the number of points, from 0 to {@link #maxBases}
   * @param expectedMsms how many MSMs will use them, which decides whether to precompute multiples
   */
  default BasesLoader loadBases(PointSpec points, int count, long expectedMsms) {
    return loadBases(points, count, 1, expectedMsms);
  }

  /**
   * As the other, for bases whose every use gives several {@link Bases#sums}.
   *
   * @param sums divides {@code count}
   */
  BasesLoader loadBases(PointSpec points, int count, int sums, long expectedUses);

  /**
   * Fills {@code out} with first, first + step, first + 2 step and so on, in the uncompressed Zcash
   * encoding. Its length is a multiple of that encoding's, and a few megabytes at most.
   */
  void progression(Point first, Point step, byte[] out);

  /** Frees all memory. Sessions and bases must be closed first. */
  @Override
  void close();
}
