package dev.zkspark.cpu;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.curve.StandardEncoding;
import java.util.List;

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
  public VectorSession openVectors(VectorSpec spec) {
    return new CpuVectorSession(spec);
  }

  @Override
  public long residentLimit() {
    return Capacities.basesBytes();
  }

  @Override
  public int maxBases(Group group) {
    return Capacities.bases(bytesPerBase(group));
  }

  /** A CPU keeps the points alone. */
  @Override
  public List<BasesPlan> planBases(List<BasesSpec> sets, long room) {
    return sets.stream()
        .map(spec -> new BasesPlan(spec, (long) spec.count() * bytesPerBase(spec.group())))
        .toList();
  }

  @Override
  public BasesLoader loadBases(BasesPlan plan) {
    BasesSpec spec = plan.spec();
    if (spec.count() > maxBases(spec.group())) {
      throw new IllegalArgumentException(
          "the heap has room for " + maxBases(spec.group()) + " bases, not " + spec.count());
    }
    return new CpuBasesLoader(spec.points(), spec.count(), spec.sums());
  }

  @Override
  public MatrixLoader loadMatrix(Curve curve, int terms) {
    return new CpuMatrixLoader(curve, terms);
  }

  @Override
  public Stash newStash(Curve curve, int size) {
    ScalarSpec column = new ScalarSpec(curve, false);
    return new CpuStash(new CpuScalars(VectorSpec.of(column, size), column, size, 0));
  }

  @Override
  public void progression(Point first, Point step, byte[] out) {
    first.group().require(step.group());
    GroupLaw law = new GroupLaw(first.group());
    int pointBytes = PointLayout.UNCOMPRESSED.bytes(law.group());
    Affine affineStep = step.toAffine();
    Jacobian next = new Jacobian(law.field());
    law.set(next, first.toAffine());
    int offset = 0;
    for (int remaining = out.length / pointBytes; remaining > 0; remaining -= PROGRESSION_BLOCK) {
      Jacobian[] block = new Jacobian[Math.min(PROGRESSION_BLOCK, remaining)];
      for (int i = 0; i < block.length; i++) {
        block[i] = new Jacobian(law.field());
        block[i].set(next);
        law.add(next, affineStep);
      }
      for (Affine point : law.toAffine(block)) {
        StandardEncoding.writeUncompressed(law.group(), point, out, offset);
        offset += pointBytes;
      }
    }
  }

  @Override
  public void close() {}

  private static int bytesPerBase(Group group) {
    return AffineArray.bytesPerPoint(new GroupLaw(group).field());
  }
}
