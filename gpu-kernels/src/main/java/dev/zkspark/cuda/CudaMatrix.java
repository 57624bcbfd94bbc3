package dev.zkspark.cuda;

import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;

/**
 * A matrix on the card, whose values are plain integers: the kernels' Matrix.
 *
 * @param free gives its memory back
 */
record CudaMatrix(
    Curve curve, int terms, Address rows, Address columns, Address values, Runnable free)
    implements Matrix {
  /** The room for that many terms in a session's memory. */
  static CudaMatrix layOut(Arena arena, Curve curve, int terms) {
    return at(arena.take((long) terms * TERM_BYTES), curve, terms, () -> {});
  }

  /** The room for that many terms in a resident block of its own. */
  static CudaMatrix resident(Workspace workspace, int terms) {
    ResidentBlock block = new ResidentBlock(workspace, (long) terms * TERM_BYTES);
    return at(block.start(), workspace.curve(), terms, block::close);
  }

  private static CudaMatrix at(Address values, Curve curve, int terms, Runnable free) {
    Address rows = values.plus((long) terms * ScalarLayout.BYTES);
    return new CudaMatrix(curve, terms, rows, rows.plusInts(terms), values, free);
  }

  Struct struct() {
    return new Struct().add(rows).add(columns).add(values).add(terms);
  }

  @Override
  public void close() {
    free.run();
  }
}
