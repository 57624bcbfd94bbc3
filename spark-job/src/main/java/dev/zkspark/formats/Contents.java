package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import java.util.List;
import java.util.Map;

/**
 * What an import takes from a binary file: header values, and where its points and lists lie.
 *
 * @param header numbers, flags and text, under their names in the job's result
 * @param points single points, each as a list of one, which go in the job's result
 * @param lists the lists of points or scalars, each of which becomes a table
 */
public record Contents(
    Curve curve, Map<String, Object> header, List<Records> points, List<Records> lists) {}
