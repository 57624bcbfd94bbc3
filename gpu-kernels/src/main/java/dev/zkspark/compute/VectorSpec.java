package dev.zkspark.compute;

import dev.zkspark.curve.Curve;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * The vectors of a {@link VectorSession}. All are declared before it opens, so that it takes its
 * memory in one piece, and sessions that wait for memory cannot deadlock.
 *
 * @param input how rows are taken into the first vector, which is named {@link #INPUT}
 * @param batch how many like problems to hold at once: each vector has its rows this many times. A
 *     session may grant fewer, to fit its memory, but never none.
 */
public record VectorSpec(ColumnSpec input, List<Declaration> vectors, int batch)
    implements Serializable {
  /** The name of the vector that staged rows go to. */
  public static final String INPUT = "input";

  /** The most elements in a vector. */
  public static final int MAX_ROWS = 1 << 30;

  /** A batch with more input rows than this is no faster. */
  private static final int MOST_BATCHED_ROWS = 1 << 22;

  /** What a session takes for tables, staging and checks, whatever the number of rows. */
  private static final long GPU_OVERHEAD_BYTES = 32 << 20;

  /** One vector, with the rows that one problem of the batch needs. */
  public record Declaration(String name, ElementKind kind, int rows) implements Serializable {}

  /** Checks the vectors, and cuts the batch down to what any session would grant. */
  public VectorSpec {
    vectors = List.copyOf(vectors);
    for (Declaration vector : vectors) {
      if (vector.kind().curve() != input.kind().curve()) {
        throw new IllegalArgumentException("the vector " + vector.name() + " is of another curve");
      }
      Objects.checkIndex(vector.rows() - 1, MAX_ROWS);
    }
    if (vectors.stream().map(Declaration::name).distinct().count() < vectors.size()) {
      throw new IllegalArgumentException("two vectors have the same name");
    }
    batch = Math.max(1, Math.min(batch, MOST_BATCHED_ROWS / vectors.get(0).rows()));
  }

  /** The input vector alone. */
  public static VectorSpec of(ColumnSpec input, int rows) {
    return new VectorSpec(input, List.of(new Declaration(INPUT, input.kind(), rows)), 1);
  }

  /** The most rows for which a session of one vector takes no more than {@code bytes} on a GPU. */
  public static long rowsWithin(ElementKind kind, long bytes) {
    // Scalars go back and forth between two arrays; points need an affine one and two wider ones.
    long rowBytes =
        kind instanceof ElementKind.Points
            ? 4L * kind.bytes() + ScalarLayout.BYTES
            : 2L * kind.bytes();
    return Math.max(0, Math.min(MAX_ROWS, (bytes - GPU_OVERHEAD_BYTES) / rowBytes));
  }

  /** This spec with one more vector. */
  public VectorSpec with(String name, ElementKind kind, int rows) {
    List<Declaration> all = new ArrayList<>(vectors);
    all.add(new Declaration(name, kind, rows));
    return new VectorSpec(input, all, batch);
  }

  /** This spec for that many problems at once. */
  public VectorSpec inBatchesOf(int problems) {
    return new VectorSpec(input, vectors, problems);
  }

  /** The curve of every vector. */
  public Curve curve() {
    return input.kind().curve();
  }

  /** The rows of the input vector for one problem. */
  public int inputRows() {
    return vectors.get(0).rows();
  }
}
