/** Writes a table, which appears whole or not at all. */
@NullMarked
package dev.zkspark.table.output;

import org.jspecify.annotations.NullMarked;
