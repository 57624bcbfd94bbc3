package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.field.Fr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** Passes blobs or cells from the heap through a session, as many at a time as it holds. */
final class ScalarBatches {
  private ScalarBatches() {}

  /**
   * Joins the results of {@code work} on each batch of the problems. It starts with a clear input.
   *
   * @param rows of each vector, for one problem
   * @param vectors the names of the vectors besides the input
   */
  static <T, R> List<R> map(
      Backend backend,
      int rows,
      List<String> vectors,
      List<T> problems,
      BiFunction<VectorSession, List<T>, List<R>> work) {
    if (problems.isEmpty()) {
      return List.of();
    }
    VectorSpec spec = VectorSpec.of(new ScalarSpec(Blobs.CURVE, false), rows);
    for (String name : vectors) {
      spec = spec.with(name, new ElementKind.Scalars(Blobs.CURVE), rows);
    }
    List<R> results = new ArrayList<>();
    try (VectorSession session = backend.openVectors(spec.inBatchesOf(roundUp(problems.size())))) {
      for (int from = 0; from < problems.size(); from += session.batch()) {
        session.clear();
        int to = Math.min(problems.size(), from + session.batch());
        results.addAll(work.apply(session, problems.subList(from, to)));
      }
    }
    return results;
  }

  /** A power of two, so that sessions come in few sizes and can reuse each other's memory. */
  static int roundUp(int count) {
    return Math.max(1, Integer.highestOneBit(count - 1) * 2);
  }

  /** Stages big-endian scalars. The last may stay staged, until the next {@code append()}. */
  static void append(VectorSession session, byte[] scalars) {
    EncodedColumn<ScalarLayout> column = session.scalars();
    for (int at = 0; at < scalars.length; ) {
      int rows = Math.min((scalars.length - at) / Fr.BYTES, column.capacity() - column.size());
      column.slots().put(column.size() * Fr.BYTES, scalars, at, rows * Fr.BYTES);
      column.added(ScalarLayout.BIG_ENDIAN, rows);
      at += rows * Fr.BYTES;
      if (column.size() == column.capacity()) {
        session.append();
      }
    }
  }

  /** Puts pieces of big-endian scalars end to end into a clear input. */
  static void load(VectorSession session, List<byte[]> pieces) {
    pieces.forEach(piece -> append(session, piece));
    session.append();
  }
}
