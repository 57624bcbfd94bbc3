package dev.zkspark.compute;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The vectors of a {@link VectorSession}. All are declared before it opens, so that it takes its
 * memory in one piece, and sessions that wait for memory cannot deadlock.
 *
 * @param input how rows are taken into the first vector, which is named {@link #INPUT}
 * @param batch how many like problems to hold at once: each vector has its rows this many times. A
 *     session may grant fewer, to fit its memory, but never none.
 * @param msmRows for each group, the most bases of a {@link ScalarVector#msm(int, Bases)}
 * @param matrixTerms see {@link #withMatrix}; -1 if the session multiplies by no matrix
 */
public record VectorSpec(
    ColumnSpec input,
    List<Declaration> vectors,
    int batch,
    Map<Group, Integer> msmRows,
    int matrixTerms)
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
    msmRows = Map.copyOf(msmRows);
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
    return new VectorSpec(
        input, List.of(new Declaration(INPUT, input.kind(), rows)), 1, Map.of(), -1);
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
    return new VectorSpec(input, all, batch, msmRows, matrixTerms);
  }

  /** This spec for that many problems at once. */
  public VectorSpec inBatchesOf(int problems) {
    return new VectorSpec(input, vectors, problems, msmRows, matrixTerms);
  }

  /** This spec with room for MSMs over as many as {@code rows} bases. */
  public VectorSpec withMsm(Group group, int rows) {
    if (group.curve() != curve()) {
      throw new IllegalArgumentException("the MSM is on another curve");
    }
    Map<Group, Integer> all = new HashMap<>(msmRows);
    all.merge(group, Math.max(1, rows), Math::max);
    return new VectorSpec(input, vectors, batch, all, matrixTerms);
  }

  /**
   * This spec with room for products with matrices, and for a matrix of its own of that many terms:
   * 0 if it will use resident matrices alone.
   */
  public VectorSpec withMatrix(int terms) {
    Objects.checkIndex(terms, Matrix.MAX_TERMS + 1);
    return new VectorSpec(input, vectors, batch, msmRows, terms);
  }

  /** Refuses an MSM that was not declared, or that reaches beyond the scalars. */
  public void requireMsm(ScalarVector scalars, int first, Bases bases) {
    Objects.checkFromIndexSize(first, bases.size(), scalars.size());
    if (bases.size() > msmRows.getOrDefault(bases.group(), -1)) {
      throw new IllegalArgumentException("the session has no room for this MSM");
    }
  }

  /** Refuses a product that was not declared, is of another curve, or writes what it reads. */
  public void requireProduct(Vector target, Matrix matrix, Vector x) {
    if (matrixTerms < 0 || matrix.curve() != curve() || target.equals(x)) {
      throw new IllegalArgumentException("the session cannot multiply by this matrix");
    }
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
