/**
 * Tables in and out: finding a table's files and columns, reading ranges of its rows in storage or
 * position order, and writing a folder that appears whole or not at all.
 */
@NullMarked
package dev.zkspark.table;

import org.jspecify.annotations.NullMarked;
