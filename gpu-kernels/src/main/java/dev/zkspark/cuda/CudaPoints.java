package dev.zkspark.cuda;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.util.List;

/** A vector of affine points. */
final class CudaPoints extends CudaVector implements PointVector {
  /** A weighted sum costs little beside a transform, so it need not have the widest windows. */
  private static final int MAX_WINDOW_BITS = 13;

  private final Group group;
  private final PointTransformer transformer;
  private final MatrixMultiplier multiplier;
  private final Address encoded;
  private final Weigher weigher;
  private final Digits digits;
  private final BucketSets sets;
  private final CudaPippenger pippenger;

  /** Takes the scratch memory of each step from an overlay of the arena. */
  CudaPoints(VectorTools tools, Arena arena, Group group, Address array, int size) {
    super(tools, array, size);
    this.group = group;
    transformer = new PointTransformer(tools, arena.overlay(), group, size);
    multiplier = new MatrixMultiplier(workspace, arena.overlay(), group, size, transformer);
    encoded = arena.overlay().take((long) size * PointLayout.EIP2537.bytes(group));
    Arena msm = arena.overlay();
    int chunkRows = Math.min(size, tools.chunkRows());
    int bits =
        Math.min(
            MAX_WINDOW_BITS, WindowCost.bestBits(Device.GPU, group, chunkRows, Long.MAX_VALUE));
    sets = BucketSets.of(Windows.all(bits));
    weigher = new Weigher(workspace, msm, tools.factors(), chunkRows);
    digits = Digits.allocate(msm, chunkRows);
    Accumulator accumulator =
        new Accumulator(
            workspace, msm, group, Sizes.ceilDiv(chunkRows, 2), sets.sets(), sets.buckets());
    pippenger = new CudaPippenger(workspace, msm, group, accumulator, sets.buckets());
  }

  @Override
  public Group group() {
    return group;
  }

  @Override
  void queueTransform(Transform transform) {
    transformer.transform(transform, array);
  }

  @Override
  public Point weightedSum(int rows, Weights weights) {
    weights.requireFits(this, rows);
    settle(rows);
    pippenger.clear(sets);
    weigher.forEachChunk(
        rows,
        weights,
        (first, count, values) -> {
          digits.centre(workspace, count, values);
          pippenger.add(Terms.paired(count, array.plus(first * Sizes.affine(group)), digits), sets);
        });
    return Windows.combine(sets.windows().bits(), pippenger.setSums(sets));
  }

  @Override
  public void multiplyBy(MatrixTerms matrix) {
    matrix.requireFits(this);
    settle(matrix.columns());
    multiplier.multiply(matrix, array);
    workspace.compute().await();
  }

  @Override
  public void readFirst(List<byte[]> targets, PointLayout layout) {
    int rows = targets.stream().mapToInt(target -> target.length / layout.bytes(group)).sum();
    settle(rows);
    new Encoder(workspace, Address.NULL, encoded).points(group, array, rows, layout);
    workspace.compute().download(encoded, targets);
  }

  /** Queues the filling of the first elements from points in XYZZ coordinates. */
  void setFirst(int rows, Address xyzz) {
    transformer.makeAffine(xyzz, rows, 0, Order.NATURAL, array);
  }
}
