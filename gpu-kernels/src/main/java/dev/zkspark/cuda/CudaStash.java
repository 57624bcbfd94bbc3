package dev.zkspark.cuda;

import dev.zkspark.compute.Stash;
import dev.zkspark.field.Fr;
import java.util.Objects;

/** A stash on the card, of plain integers. */
record CudaStash(ResidentBlock block, int size) implements Stash {
  /** Where a range of the scalars starts. */
  Address range(int first, int rows) {
    Objects.checkFromIndexSize(first, rows, size);
    return block.start().plus((long) first * Fr.BYTES);
  }

  @Override
  public void close() {
    block.close();
  }
}
