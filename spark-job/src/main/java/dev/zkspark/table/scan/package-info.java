/** Opens a table, and deals its rows to tasks in storage or position order. */
@NullMarked
package dev.zkspark.table.scan;

import org.jspecify.annotations.NullMarked;
