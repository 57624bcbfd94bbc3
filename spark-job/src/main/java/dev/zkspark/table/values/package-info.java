/** Turns stored values into the points, scalars and keys that a job wants. */
@NullMarked
package dev.zkspark.table.values;

import org.jspecify.annotations.NullMarked;
