package dev.zkspark.cuda;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;

/** An array of affine points. */
final class PointElements implements Elements {
  /** A combination is a small part of a transform, so it need not have the widest windows. */
  private static final int MAX_WINDOW_BITS = 13;

  private final Workspace workspace;
  private final Group group;
  private final Address array;
  private final PointTransformer transformer;
  private final Weigher weigher;
  private final Digits digits;
  private final BucketSets sets;
  private final Pippenger pippenger;

  /** Takes what must last from the arena, and what one call uses from overlays of it. */
  PointElements(
      Workspace workspace, Arena arena, Group group, Address array, int rows, int chunkRows) {
    this.workspace = workspace;
    this.group = group;
    this.array = array;
    Factors factors = new Factors(workspace, arena);
    transformer = new PointTransformer(workspace, arena, arena::overlay, group, factors, rows);

    Arena msm = arena.overlay();
    int bits =
        Math.min(
            MAX_WINDOW_BITS, WindowCost.bestBits(Device.GPU, group, chunkRows, Long.MAX_VALUE));
    sets = BucketSets.of(Windows.all(bits));
    weigher = new Weigher(workspace, msm, factors, chunkRows);
    digits = Digits.allocate(msm, chunkRows);
    Accumulator accumulator =
        new Accumulator(
            workspace, msm, group, Sizes.ceilDiv(chunkRows, 2), sets.sets(), sets.buckets());
    pippenger = new Pippenger(workspace, msm, group, accumulator, sets.buckets());
  }

  @Override
  public void transform(Transform transform) {
    transformer.transform(transform, array);
  }

  @Override
  public Point combination(int rows, Weights weights) {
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
}
