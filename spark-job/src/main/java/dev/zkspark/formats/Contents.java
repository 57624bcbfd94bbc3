package dev.zkspark.formats;

import java.util.List;
import java.util.Map;

/**
 * What a binary file holds, as its header tells.
 *
 * @param header numbers, flags and text, by the names that results give them
 * @param points lists of one point each, which go in the result
 * @param lists each of which becomes a table
 */
public record Contents(Map<String, Object> header, List<Records> points, List<Records> lists) {}
