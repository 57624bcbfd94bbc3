package dev.zkspark.cuda;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Weights;
import dev.zkspark.field.Fr;

/**
 * Three tables of powers, which hold one {@link Scaling} or one {@link Weights} for the kernels.
 */
final class Factors {
  private static final int MAX_EXPONENT_BITS = 32;

  private final Fr one;
  private final PowerTable first;
  private final PowerTable second;
  private final PowerTable third;

  Factors(Workspace workspace, Arena arena) {
    one = workspace.curve().scalars().one();
    first = new PowerTable(workspace, arena);
    second = new PowerTable(workspace, arena);
    third = new PowerTable(workspace, arena);
  }

  /** Appends the kernels' Scaling, for transforms of 2^logSize elements. */
  Struct write(Scaling scaling, int logSize, Struct struct) {
    int productBits = Math.min(MAX_EXPONENT_BITS, scaling.logLines() + logSize);
    first.factors(scaling.constant(), scaling.perIndex(), logSize).writeTo(struct);
    second.factors(one, scaling.perLine(), scaling.logLines()).writeTo(struct);
    third.factors(one, scaling.perProduct(), productBits).writeTo(struct);
    return struct
        .add((int) scaling.firstLine(), scaling.logLines())
        .add(scaling.lineOrder() == Order.BIT_REVERSED)
        .pad();
  }

  /** The kernels' Weights, for the elements from {@code firstRow} on. */
  Struct of(Weights weights, int firstRow) {
    Struct struct = new Struct();
    first.factors(weights.constant(), weights.perIndex(), weights.logSize()).writeTo(struct);
    second.factors(one, weights.perRun(), MAX_EXPONENT_BITS).writeTo(struct);
    third.factors(weights.pole(), weights.root(), weights.logSize()).writeTo(struct);
    return struct
        .addLong(weights.firstPosition() + firstRow)
        .add(weights.logSize())
        .add(weights.order() == Order.BIT_REVERSED);
  }
}
