package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.io.Serializable;

/**
 * The weights of a random combination that checks transforms of n = 2^logSize elements, n up to
 * 2^32. Element p stands at position firstPosition + p, which is in run t and has index j there
 * under {@code order}. Its weight is constant perRun^t perIndex^j / (1 - pole root^j), with t below
 * 2^32.
 *
 * <p>For a random z, the sum of z^i out[i] is that of (1 - z^n) in[j] / (1 - z root^j): so one side
 * takes a pole of zero and the other takes z. No denominator may be zero.
 */
public record Weights(
    long firstPosition,
    int logSize,
    Order order,
    Fr constant,
    Fr perRun,
    Fr perIndex,
    Fr pole,
    Fr root)
    implements Serializable {}
