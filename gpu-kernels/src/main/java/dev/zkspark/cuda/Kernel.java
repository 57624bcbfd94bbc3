package dev.zkspark.cuda;

import jcuda.driver.CUfunction;

/**
 * A loaded kernel.
 *
 * @param residentThreads how many of its threads the card runs at once: one wave
 */
record Kernel(String name, CUfunction function, int residentThreads) {
  /** The kernels' kBlockThreads. */
  static final int BLOCK_THREADS = 128;

  static final String SCALAR_MODULE = "scalars";
}
