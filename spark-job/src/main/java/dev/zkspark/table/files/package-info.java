/** A table's files: finding them, opening them, and what their names and footers say. */
@NullMarked
package dev.zkspark.table.files;

import org.jspecify.annotations.NullMarked;
