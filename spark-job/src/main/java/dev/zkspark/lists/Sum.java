package dev.zkspark.lists;

import dev.zkspark.compute.Weights;
import dev.zkspark.formats.Records;
import dev.zkspark.table.RowRange;
import java.util.Objects;

/**
 * A weighted sum to compute: some rows of a list of points, each times its weight.
 *
 * @param weights whose element 0 belongs to the first of the {@code rows}
 */
public record Sum(Records list, RowRange rows, Weights weights) {
  /** Checks that the list has the rows. */
  public Sum {
    Objects.checkFromToIndex(rows.start(), rows.end(), list.count());
  }

  /** The sum of a whole list. */
  public Sum(Records list, Weights weights) {
    this(list, new RowRange(0, list.count()), weights);
  }
}
