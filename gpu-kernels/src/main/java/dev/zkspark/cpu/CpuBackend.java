package dev.zkspark.cpu;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.PolynomialSession;
import dev.zkspark.compute.PolynomialSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.ZcashEncoding;

/**
 * The back end that needs only a JVM. Sessions share nothing that changes, and all their memory is
 * on the heap, so none waits for another and closing has nothing to free.
 */
public final class CpuBackend implements Backend {
  /** Points of a progression that share one inversion, and are in memory together. */
  private static final int PROGRESSION_BLOCK = 2048;

  @Override
  public Device device() {
    return Device.CPU;
  }

  @Override
  public DeviceReport report() {
    Runtime jvm = Runtime.getRuntime();
    long used = jvm.totalMemory() - jvm.freeMemory();
    return new DeviceReport(
        System.getProperty("os.arch"), null, null, jvm.maxMemory(), jvm.maxMemory() - used);
  }

  @Override
  public MsmSession openMsm(MsmSpec spec) {
    return new CpuMsmSession(spec);
  }

  @Override
  public BatchSession openBatch(PointSpec points, BatchSpec spec) {
    return CpuBatchSession.withOwnPoints(points, spec);
  }

  @Override
  public BatchSession openBatch(Bases bases, BatchSpec spec) {
    return CpuBatchSession.over((CpuBases) bases, spec);
  }

  @Override
  public FftSession openFft(FftSpec spec) {
    return new CpuFftSession(spec);
  }

  @Override
  public PolynomialSession openPolynomials(PolynomialSpec spec) {
    return new CpuPolynomials(spec);
  }

  @Override
  public int maxBases(Group group) {
    return Capacities.bases(AffineArray.bytesPerPoint(new Curve(group).field()));
  }

  @Override
  public BasesLoader loadBases(PointSpec points, int count, int sums, long expectedUses) {
    if (count > maxBases(points.group())) {
      throw new IllegalArgumentException(
          "the heap has room for " + maxBases(points.group()) + " bases, not " + count);
    }
    return new CpuBasesLoader(points, count, sums);
  }

  @Override
  public void progression(Point first, Point step, byte[] out) {
    Curve curve = new Curve(first.group());
    int pointBytes = PointLayout.ZCASH_UNCOMPRESSED.bytes(curve.group());
    Affine affineStep = step.toAffine();
    Jacobian next = new Jacobian(curve.field());
    next.set(first.toAffine());
    int offset = 0;
    for (int remaining = out.length / pointBytes; remaining > 0; remaining -= PROGRESSION_BLOCK) {
      Jacobian[] block = new Jacobian[Math.min(PROGRESSION_BLOCK, remaining)];
      for (int i = 0; i < block.length; i++) {
        block[i] = new Jacobian(curve.field());
        block[i].set(next);
        curve.add(next, affineStep);
      }
      for (Affine point : curve.toAffine(block)) {
        ZcashEncoding.writeUncompressed(curve.group(), point, out, offset);
        offset += pointBytes;
      }
    }
  }

  @Override
  public void close() {}
}
