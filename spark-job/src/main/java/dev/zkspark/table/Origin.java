package dev.zkspark.table;

import java.io.Serializable;

/**
 * Where a value is stored.
 *
 * @param row the row in the file, from 0
 * @param column the column's name, as the file spells it
 */
public record Origin(String file, long row, String column) implements Serializable {}
