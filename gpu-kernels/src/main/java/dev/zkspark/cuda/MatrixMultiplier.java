package dev.zkspark.cuda;

import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies points by a sparse matrix. Once the scaled terms are computed, each row is a bucket as
 * in an MSM, so the work is even however long the rows are.
 */
final class MatrixMultiplier {
  private static final int PINNED_WORDS = 1 << 18;
  private static final int FACTOR_WORDS = ScalarLayout.BYTES / Integer.BYTES;

  private final Workspace workspace;
  private final Group group;
  private final PointTransformer transformer;

  /** The scaled terms' products, and later the rows' sums, in XYZZ coordinates. */
  private final Address sums;

  private final Address scaledColumns;
  private final Address factors;
  private final Address entries;
  private final Address ends;
  private final SegmentAdder segments;
  private @Nullable ByteBuffer pinned;

  MatrixMultiplier(
      Workspace workspace, Arena scratch, Group group, int size, PointTransformer transformer) {
    this.workspace = workspace;
    this.group = group;
    this.transformer = transformer;
    sums = scratch.take(size * Sizes.xyzz(group));
    Arena scaling = scratch.overlay();
    scaledColumns = scaling.takeInts(size);
    factors = scaling.take((long) size * ScalarLayout.BYTES);
    Arena adding = scratch.overlay();
    entries = adding.takeInts(size);
    ends = adding.takeInts(size);
    segments = new SegmentAdder(workspace.card(), adding, group, size);
  }

  /** Queues the product, which replaces the first points. */
  void multiply(MatrixTerms matrix, Address points) {
    Stream stream = workspace.compute();
    if (matrix.count() == 0) {
      stream.fill(points, matrix.rows() * Sizes.affine(group), 0);
      return;
    }
    scale(matrix, points);
    SortedEntries sorted = sort(matrix);
    stream.fill(sums, matrix.rows() * Sizes.xyzz(group), 0);
    segments.add(stream, new Struct().add(points).add(Address.NULL), sorted, sums);
    transformer.makeAffine(sums, matrix.rows(), 0, Order.NATURAL, points);
  }

  private void scale(MatrixTerms matrix, Address points) {
    int count = matrix.scaled();
    upload(count, matrix::scaledColumn, scaledColumns);
    upload(
        Math.multiplyExact(count, FACTOR_WORDS),
        i ->
            (int)
                (matrix.factorWord(i / FACTOR_WORDS, i % FACTOR_WORDS / 2)
                    >>> (i % 2 * Integer.SIZE)),
        factors);
    Kernel kernel = workspace.card().kernel(group, "scaleTerms");
    workspace.compute().launch(kernel, count, count, points, scaledColumns, factors, sums);
    Address products = points.plus(matrix.columns() * Sizes.affine(group));
    transformer.makeAffine(sums, count, 0, Order.NATURAL, products);
  }

  /** A counting sort by row, into the kernels' entries. It overlaps the card's scaling. */
  private SortedEntries sort(MatrixTerms matrix) {
    int[] next = new int[matrix.rows() + 1];
    for (int term = 0; term < matrix.count(); term++) {
      next[matrix.row(term) + 1]++;
    }
    for (int row = 0; row < matrix.rows(); row++) {
      next[row + 1] += next[row];
    }
    int[] sorted = new int[matrix.count()];
    for (int term = 0; term < matrix.count(); term++) {
      int sign = matrix.subtracts(term) ? Integer.MIN_VALUE : 0;
      sorted[next[matrix.row(term)]++] = matrix.operand(term) | sign;
    }
    upload(sorted.length, i -> sorted[i], entries);
    upload(matrix.rows(), row -> next[row], ends);
    return new SortedEntries(entries, ends, matrix.rows(), sorted.length);
  }

  private void upload(int count, IntUnaryOperator words, Address target) {
    if (pinned == null) {
      pinned =
          workspace
              .allocatePinned(PINNED_WORDS * Integer.BYTES)
              .duplicate()
              .order(ByteOrder.LITTLE_ENDIAN);
    }
    for (int first = 0; first < count; first += PINNED_WORDS) {
      int chunk = Math.min(PINNED_WORDS, count - first);
      for (int i = 0; i < chunk; i++) {
        pinned.putInt(i * Integer.BYTES, words.applyAsInt(first + i));
      }
      workspace.compute().upload(pinned, (long) chunk * Integer.BYTES, target.plusInts(first));
      workspace.compute().await();
    }
  }
}
