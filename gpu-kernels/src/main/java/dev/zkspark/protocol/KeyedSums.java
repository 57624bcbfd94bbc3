package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Several MSMs in G1 whose terms come from the heap, one at a time and in any order. */
final class KeyedSums implements AutoCloseable {
  private final BatchSession session;
  private final List<Point> sums;
  private int held;

  /** The expected number of {@code terms} only sizes the session. */
  KeyedSums(Backend backend, int keys, int terms) {
    BatchSpec spec =
        new BatchSpec(false, ScalarBatches.roundUp(terms), ScalarBatches.roundUp(keys));
    session = backend.openBatch(PointSpec.of(Blobs.CURVE.g1(), false), spec);
    sums = new ArrayList<>(Collections.nCopies(keys, Point.infinity(Blobs.CURVE.g1())));
  }

  /** Adds a scalar times one of a list's points to the MSM of a key. */
  void add(int key, Fr scalar, PointList points, int index) {
    EncodedColumn<ScalarLayout> scalars = session.scalars();
    session.keys().put(scalars.size(), key);
    points.stage(index, session.points());
    scalar.putBigEndian(scalars.slots(), scalars.size() * Fr.BYTES);
    scalars.added(ScalarLayout.BIG_ENDIAN, 1);
    if (++held == session.capacity()) {
      collect();
    } else if (scalars.size() == scalars.capacity()) {
      session.submit();
    }
  }

  /** Each key's MSM. */
  List<Point> finish() {
    collect();
    return sums;
  }

  @Override
  public void close() {
    session.close();
  }

  private void collect() {
    session.submit();
    List<Point> parts = session.sums(sums.size());
    for (int key = 0; key < sums.size(); key++) {
      sums.set(key, sums.get(key).add(parts.get(key)));
    }
    session.clear();
    held = 0;
  }
}
