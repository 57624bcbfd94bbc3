/** Reads ranges of rows as they lie in a table's files. */
@NullMarked
package dev.zkspark.table.stored;

import org.jspecify.annotations.NullMarked;
