package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Vector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.Encoding;
import dev.zkspark.vector.Challenge;
import dev.zkspark.vector.Fft;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Times forward FFTs in natural order over elements that stay in the back end's memory. Each run
 * transforms the output of the one before.
 *
 * @param batch how many FFTs make one run
 */
public record ResidentFft(ElementKind kind, int logSize, int batch, int runs) implements Resident {
  @Override
  public int rows() {
    return batch << logSize;
  }

  @Override
  public int sharesUnderCap() {
    return kind instanceof ElementKind.Points ? 2 : 1;
  }

  @Override
  public Result run(Cluster cluster) {
    if (rows() > VectorSpec.rowsWithin(kind, cluster.placement().memoryCap() / sharesUnderCap())) {
      throw new DeviceUnusableException(
          "--gpu-memory does not hold " + rows() + " rows at once; raise it, or lower --log-size");
    }
    return Resident.super.run(cluster);
  }

  @Override
  public List<Timing> time(Backend backend) {
    VectorSpec spec = VectorSpec.of(Encoding.standard(kind).spec(false, false), rows());
    Progression input = new Progression(kind);
    Transform transform = Fft.plain(kind.curve()).whole(logSize, batch);
    try (VectorSession session = backend.openVectors(spec)) {
      SessionRows sessionRows = new SessionRows(session);
      Resident.makeRows(
          rows(),
          range -> input.encode(backend, range.start(), (int) range.size()),
          (chunk, first) -> sessionRows.put(ByteBuffer.wrap(chunk), Positions.from(first)));
      sessionRows.flush();
      Vector vector = session.input();
      vector.transform(transform);
      requireClosedForm(input, sessionRows);
      // A check takes longer than a short transform, so checked runs alone would be too few.
      Timing.warmUp(() -> vector.transform(transform));
      return List.of(Timing.ofChecked(runs, () -> checkedRun(vector, transform)));
    }
  }

  /** Checks a few outputs in closed form. Unlike a Challenge, this trusts no back-end sum. */
  private void requireClosedForm(Progression input, SessionRows sessionRows) {
    int size = 1 << logSize;
    for (int index : new int[] {0, 1 % size, size / 3, size - 1}) {
      ByteBuffer expected = ByteBuffer.wrap(input.transformed(logSize, index));
      if (!expected.equals(sessionRows.read(Positions.from(index), 1))) {
        throw new IllegalStateException("a benchmark's run did not give the expected result");
      }
    }
  }

  private Timing.Run checkedRun(Vector vector, Transform transform) {
    Challenge challenge = Challenge.draw(Fft.plain(kind.curve()), logSize);
    Point before = vector.weightedSum(rows(), challenge.input(0));
    long start = System.nanoTime();
    vector.transform(transform);
    long nanos = System.nanoTime() - start;
    return Timing.Run.of(nanos, before.equals(vector.weightedSum(rows(), challenge.output(0))));
  }
}
