package dev.zkspark.cuda;

import jcuda.driver.CUfunction;

/**
 * A loaded kernel.
 *
 * @param blockThreads the size of its blocks, from its launch bounds
 * @param residentThreads how many of its threads the card runs at once: one wave
 */
record Kernel(String name, CUfunction function, int blockThreads, int residentThreads) {}
