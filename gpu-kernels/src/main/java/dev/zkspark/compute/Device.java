package dev.zkspark.compute;

/** The kind of processor that a back end computes on. */
public enum Device {
  CPU,
  GPU
}
