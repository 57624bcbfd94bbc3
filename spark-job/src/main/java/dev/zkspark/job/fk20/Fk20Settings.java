package dev.zkspark.job.fk20;

import dev.zkspark.curve.Curve;
import java.io.Serializable;

/** Which proofs to make, and how strictly to read the input. */
public record Fk20Settings(
    Curve curve, int logCellSize, int rootBase, boolean checkSubgroup, boolean reduceScalars)
    implements Serializable {}
