/** Commitments, proofs and cells of Ethereum's blobs, as a Spark job. */
@NullMarked
package dev.zkspark.kzg;

import org.jspecify.annotations.NullMarked;
