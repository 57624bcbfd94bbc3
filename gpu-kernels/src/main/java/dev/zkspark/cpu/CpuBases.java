package dev.zkspark.cpu;

import dev.zkspark.compute.Bases;
import dev.zkspark.curve.Group;

/** Checked points on the heap, which sessions only read. */
record CpuBases(Group group, int size, int sums, AffineArray points) implements Bases {
  @Override
  public void close() {}
}
