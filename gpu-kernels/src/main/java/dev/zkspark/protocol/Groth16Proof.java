package dev.zkspark.protocol;

import dev.zkspark.curve.Point;
import java.io.Serializable;

/** A Groth16 proof. A and C lie in G1, and B in G2. */
public record Groth16Proof(Point a, Point b, Point c) implements Serializable {}
