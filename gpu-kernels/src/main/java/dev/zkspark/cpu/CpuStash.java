package dev.zkspark.cpu;

import dev.zkspark.compute.Stash;

/** A stash on the heap. */
record CpuStash(CpuScalars scalars) implements Stash {
  @Override
  public int size() {
    return scalars.size();
  }

  @Override
  public void close() {}
}
