package dev.zkspark.executor;

/** A standalone worker's or YARN node's total resources, including those in use. */
record Machine(int cores, long mebibytes, int gpus) {}
