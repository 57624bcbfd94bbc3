package dev.zkspark.api;

/** The kind of processor that tasks compute on. */
public enum Device {
  CPU,
  GPU
}
