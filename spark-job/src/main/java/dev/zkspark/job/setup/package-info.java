/**
 * Groth16's setup as a Spark job: a circuit's sparse matrices times a ceremony's Lagrange bases.
 * Tasks multiply consecutive constraints, and a shuffle brings each wire's partial sums together.
 */
@NullMarked
package dev.zkspark.job.setup;

import org.jspecify.annotations.NullMarked;
