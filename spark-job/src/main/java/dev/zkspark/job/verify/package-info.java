/** Verifies Groth16 proofs, on the driver. */
@NullMarked
package dev.zkspark.job.verify;

import org.jspecify.annotations.NullMarked;
