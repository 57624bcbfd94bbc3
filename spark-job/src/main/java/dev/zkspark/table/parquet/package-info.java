/**
 * Flat Parquet columns, a page at a time and with no object for a value. It follows the
 * apache/parquet-format specification, and knows nothing of Spark, points or scalars.
 */
@NullMarked
package dev.zkspark.table.parquet;

import org.jspecify.annotations.NullMarked;
