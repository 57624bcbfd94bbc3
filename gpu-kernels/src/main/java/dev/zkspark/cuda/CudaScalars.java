package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** A vector of scalars, as plain integers below r. */
final class CudaScalars extends CudaVector implements ScalarVector {
  /** The parts of a weighted sum: few enough for the host to add. */
  private static final int PARTIAL_SUMS = 1 << 12;

  private final ScalarField field;
  private final Address spare;
  private final Weigher weigher;
  private final Address partialSums;
  private final Address limbSums;

  /** Takes the scratch memory of each step from an overlay of the arena. */
  CudaScalars(VectorTools tools, Arena arena, Address array, int size) {
    super(tools, array, size);
    field = workspace.curve().scalars();
    spare = arena.overlay().take((long) size * Fr.BYTES);
    Arena weighing = arena.overlay();
    weigher = new Weigher(workspace, weighing, tools.factors(), Math.min(size, tools.chunkRows()));
    partialSums = weighing.take((long) PARTIAL_SUMS * Fr.BYTES);
    limbSums = arena.overlay().take(tools.spec().matrixTerms() < 0 ? 0 : limbSumBytes());
  }

  @Override
  public ElementKind kind() {
    return new ElementKind.Scalars(workspace.curve());
  }

  @Override
  void queueTransform(Transform transform) {
    tools.scalarTransformer().transform(transform, array, spare);
  }

  @Override
  public Point weightedSum(int rows, Weights weights) {
    weights.requireFits(this, rows);
    settle(rows);
    Stream stream = workspace.compute();
    Kernel addProducts = workspace.transformKernel("addProducts");
    stream.fill(partialSums, (long) PARTIAL_SUMS * Fr.BYTES, 0);
    weigher.forEachChunk(
        rows,
        weights,
        (first, count, values) -> {
          Address scalars = array.plus((long) first * Fr.BYTES);
          stream.launch(
              addProducts, PARTIAL_SUMS, PARTIAL_SUMS, count, scalars, values, partialSums);
        });
    Fr sum = scalarsAt(partialSums, PARTIAL_SUMS).stream().reduce(field.zero(), Fr::add);
    return Point.generator(workspace.curve().g1()).multiply(sum);
  }

  @Override
  public List<Fr> divide(int size, List<Fr> z) {
    z.forEach(field::require);
    settle(Math.multiplyExact(z.size(), size));
    ByteBuffer points = ByteBuffer.allocate(z.size() * Fr.BYTES);
    // Many polynomials share their point.
    IdentityHashMap<Fr, byte[]> converted = new IdentityHashMap<>();
    z.forEach(point -> points.put(converted.computeIfAbsent(point, Fr::toMontgomery)));
    Stream stream = workspace.compute();
    stream.upload(points.array(), spare);
    Kernel divide = workspace.transformKernel("dividePolynomials");
    stream.launch(divide, z.size(), z.size(), size, array, spare);
    return scalarsAt(spare, z.size());
  }

  @Override
  public void msm(int runs, Bases bases, PointVector sums) {
    bases.requireFits(this, runs, sums);
    int count = Math.multiplyExact(runs, bases.sums());
    settle(Math.multiplyExact(runs, bases.size()));
    Address xyzz = Objects.requireNonNull(tools.msm()).queue(array, runs, (CudaBases) bases);
    ((CudaPoints) sums).setFirst(count, xyzz);
    workspace.compute().await();
  }

  @Override
  public Point msm(int first, Bases bases) {
    tools.spec().requireMsm(this, first, bases);
    settle(size());
    return Objects.requireNonNull(tools.singleMsms().get(bases.group()))
        .sum(array.plus((long) first * Fr.BYTES), (CudaBases) bases);
  }

  @Override
  public void copyTo(Stash stash, int first) {
    copy(array, ((CudaStash) stash).range(first, size()));
  }

  @Override
  public void copyFrom(Stash stash, int first) {
    copy(((CudaStash) stash).range(first, size()), array);
  }

  private void copy(Address from, Address to) {
    settle(size());
    workspace.compute().copy(from, (long) size() * Fr.BYTES, to);
    workspace.compute().await();
  }

  @Override
  public void multiply(int rows, ScalarVector other) {
    pointwise("multiplyEach", rows, (CudaScalars) other);
  }

  @Override
  public void subtract(int rows, ScalarVector other) {
    pointwise("subtractEach", rows, (CudaScalars) other);
  }

  private void pointwise(String kernel, int rows, CudaScalars other) {
    settle(rows);
    other.settle(rows);
    workspace.compute().launch(workspace.transformKernel(kernel), rows, rows, array, other.array);
    workspace.compute().await();
  }

  @Override
  public void addProduct(Fr factor, Matrix matrix, int firstRow, ScalarVector x, int firstColumn) {
    tools.spec().requireProduct(this, matrix, x);
    field.require(factor);
    settle(size());
    Stream stream = workspace.compute();
    Struct sums = new Struct().add(limbSums).add(size());
    stream.fill(limbSums, limbSumBytes(), 0);
    stream.launch(
        workspace.transformKernel("addTerms"),
        matrix.terms(),
        ((CudaMatrix) matrix).struct(),
        firstRow,
        ((CudaScalars) x).array,
        firstColumn,
        x.size(),
        sums);
    stream.launch(
        workspace.transformKernel("addRowSums"), size(), sums, factor.toMontgomery(), array);
    stream.await();
  }

  /** The size of the kernels' RowSums, in which each limb has twice its width. */
  private long limbSumBytes() {
    return 2L * size() * Fr.BYTES;
  }

  @Override
  public byte[] readFirst(int rows) {
    settle(rows);
    new Encoder(workspace, Address.NULL, spare).scalars(array, rows, ScalarLayout.BIG_ENDIAN);
    return download(spare, Math.multiplyExact(rows, Fr.BYTES));
  }

  private List<Fr> scalarsAt(Address source, int count) {
    LongBuffer all =
        ByteBuffer.wrap(download(source, count * Fr.BYTES))
            .order(ByteOrder.LITTLE_ENDIAN)
            .asLongBuffer();
    List<Fr> scalars = new ArrayList<>(count);
    long[] words = new long[FrWords.COUNT];
    while (all.hasRemaining()) {
      all.get(words);
      scalars.add(field.fromWords(words));
    }
    return scalars;
  }
}
