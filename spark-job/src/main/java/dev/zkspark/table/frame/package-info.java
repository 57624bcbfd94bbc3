/**
 * DataFrames as inputs and results. Both are kept on the executors as blocks of columns, whose
 * checksums the driver holds.
 */
@NullMarked
package dev.zkspark.table.frame;

import org.jspecify.annotations.NullMarked;
