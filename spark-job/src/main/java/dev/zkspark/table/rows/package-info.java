/** Reads whole rows of a table, for jobs that carry columns of any type to their output. */
@NullMarked
package dev.zkspark.table.rows;

import org.jspecify.annotations.NullMarked;
