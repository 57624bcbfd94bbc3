package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.Arrays;

/** An array of plain integers below r. */
final class ScalarElements implements Elements {
  /** Partial sums, few enough for the host to add. */
  private static final int SUMS = 1 << 12;

  private final Workspace workspace;
  private final Address array;
  private final ScalarTransformer transformer;
  private final Address spare;
  private final Weigher weigher;
  private final Address sums;

  /** Takes what must last from the arena, and what one call uses from overlays of it. */
  ScalarElements(Workspace workspace, Arena arena, Address array, int rows, int chunkRows) {
    this.workspace = workspace;
    this.array = array;
    Factors factors = new Factors(workspace, arena);
    int maxLogSize = Integer.numberOfTrailingZeros(Integer.highestOneBit(rows));
    transformer = new ScalarTransformer(workspace, arena, factors, maxLogSize);
    sums = arena.take((long) SUMS * ScalarLayout.BYTES);
    spare = arena.overlay().take((long) rows * ScalarLayout.BYTES);
    weigher = new Weigher(workspace, arena.overlay(), factors, chunkRows);
  }

  @Override
  public void transform(Transform transform) {
    transformer.transform(transform, array, spare);
  }

  @Override
  public Point combination(int rows, Weights weights) {
    Stream stream = workspace.compute();
    Kernel addProducts = workspace.card().transformKernel("addProducts");
    byte[] encoded = new byte[SUMS * ScalarLayout.BYTES];
    stream.fill(sums, encoded.length, 0);
    weigher.forEachChunk(
        rows,
        weights,
        (first, count, values) ->
            stream.launch(
                addProducts,
                SUMS,
                SUMS,
                count,
                array.plus((long) first * ScalarLayout.BYTES),
                values,
                sums));
    new Encoder(workspace, Address.NULL, sums).scalars(sums, SUMS, ScalarLayout.BIG_ENDIAN);
    stream.download(sums, encoded);

    Fr sum = Fr.ZERO;
    for (int start = 0; start < encoded.length; start += ScalarLayout.BYTES) {
      sum =
          sum.add(
              Fr.fromBigEndianReduced(
                  Arrays.copyOfRange(encoded, start, start + ScalarLayout.BYTES)));
    }
    return Point.generator(Group.G1).multiply(sum);
  }
}
