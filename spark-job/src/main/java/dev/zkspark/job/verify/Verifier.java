package dev.zkspark.job.verify;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Placement;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.SnarkjsDocument;
import dev.zkspark.formats.VerificationKey;
import dev.zkspark.protocol.Groth16Proof;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.NotVerifiedException;
import java.util.List;

/** Verifies a proof on the calling thread's CPU, which is quicker than starting a task. */
public final class Verifier {
  private static final Placement HERE = new Placement(Device.CPU, Placement.NO_CAP, 1, true);

  private Verifier() {}

  /**
   * Returns if the proof is valid.
   *
   * @throws NotVerifiedException if all values are sound, but the pairing equation fails
   */
  public static void verify(VerificationKey key, SnarkjsDocument proof, SnarkjsDocument signals) {
    Groth16Proof points = proof.proof(key.curve());
    List<Fr> scalars = signals.signals(key.curve(), key.publics());
    Point sum = HERE.compute(backend -> weigh(backend, key, scalars));
    if (!key.points().accepts(points, sum)) {
      throw new NotVerifiedException(
          BadInput.inFile(
              proof.name(),
              "the proof is not valid for this key and these public signals:"
                  + " the pairing equation fails"));
    }
  }

  /** The MSM of IC with 1 and the signals. */
  private static Point weigh(Backend backend, VerificationKey key, List<Fr> signals) {
    Group group = key.curve().g1();
    int rows = key.ic().size();
    int bits = WindowCost.bestBits(backend.device(), group, rows, HERE.bucketBytes());
    MsmSpec spec = new MsmSpec(PointSpec.of(group, false), false, Windows.all(bits), rows);
    try (MsmSession msm = backend.openMsm(spec)) {
      for (int row = 0; row < rows; row++) {
        Fr scalar = row == 0 ? key.curve().scalars().one() : signals.get(row - 1);
        msm.points().add(PointLayout.UNCOMPRESSED, key.ic().get(row).toUncompressed());
        msm.scalars().add(ScalarLayout.BIG_ENDIAN, scalar.toBigEndian());
        if (msm.points().size() == msm.points().capacity() || row == rows - 1) {
          msm.submit();
        }
      }
      return Windows.combine(bits, msm.finish());
    }
  }
}
