package dev.zkspark.contract;

import java.util.List;

/** The ways in which rows can become one MSM. All must agree, on results and on faults. */
enum Route {
  STREAM,
  BATCH,
  BASES,
  /** Bases announced for so many MSMs that a back end which can precompute multiples does. */
  PRECOMPUTED_BASES;

  /** Precomputing costs hundreds of doublings a point, so large cases leave it out. */
  static final List<Route> PLAIN = List.of(STREAM, BATCH, BASES);

  long expectedMsms() {
    return this == PRECOMPUTED_BASES ? 1_000_000 : 1;
  }
}
