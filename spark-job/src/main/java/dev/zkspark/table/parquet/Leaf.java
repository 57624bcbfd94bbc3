package dev.zkspark.table.parquet;

import java.util.List;
import org.apache.parquet.format.Type;

/**
 * One primitive within a column, which Parquet stores on its own. A plain column is one leaf.
 *
 * @param width the size of a fixed-length binary value
 */
record Leaf(List<String> path, Type type, int width, int maxRepetition, int maxDefinition) {}
