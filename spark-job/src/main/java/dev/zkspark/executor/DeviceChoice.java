package dev.zkspark.executor;

/** The kind of processor that the user asked for. */
public enum DeviceChoice {
  AUTO,
  GPU,
  CPU
}
