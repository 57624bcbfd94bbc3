/** All the cell proofs of many polynomials, as a Spark job. */
@NullMarked
package dev.zkspark.fk20;

import org.jspecify.annotations.NullMarked;
