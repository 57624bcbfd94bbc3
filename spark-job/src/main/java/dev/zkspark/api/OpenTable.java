package dev.zkspark.api;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Columns;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.NamedScan;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.Scan;
import dev.zkspark.table.frame.FrameInput;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Table} whose schema has been read, and the columns that a job wants from it.
 *
 * @param choice the curve, as the caller and all the job's inputs have it
 */
record OpenTable(Table table, OpenInput input, CurveChoice choice) {
  Curve curve() {
    return Internals.toPublic(choice.curve());
  }

  /** Points and scalars, besides {@code others}. */
  Scan terms(MsmOptions options, Columns others) {
    return input.scan(
        table.addScalars(
            table.addPoints(others, options.group, curve()), curve(), options.reduceScalars));
  }

  NamedScan points(MsmOptions options, OpenTable partner) {
    return positioned(table.addPoints(Columns.NONE, options.group, curve()), partner);
  }

  NamedScan scalars(MsmOptions options, OpenTable partner) {
    return positioned(table.addScalars(Columns.NONE, curve(), options.reduceScalars), partner);
  }

  NamedScan keyedScalars(MsmOptions options, String key, OpenTable points) {
    String index = Objects.requireNonNullElse(indexColumn(points), Table.DEFAULT_INDEX);
    Columns columns = Columns.NONE.withKey(key).withIndex(index);
    return new NamedScan(
        input.path(), input.scan(table.addScalars(columns, curve(), options.reduceScalars)), true);
  }

  /** The scalars or points of an FFT or an export, by position. */
  Scan elements(FftOptions options) {
    String index = positions(this);
    return elements(options, index == null ? Columns.NONE : Columns.NONE.withIndex(index));
  }

  /** The same, besides {@code others}. */
  Scan elements(FftOptions options, Columns others) {
    if (options.group == null && table.holdsOnlyPoints(input)) {
      throw new BadInputException(
          BadInput.inFile(input.path(), "the table has points, and no column of scalars")
              .withHint("give --group to read the points, or --scalar-column"));
    }
    return input.scan(
        options.group == null
            ? table.addScalars(others, curve(), options.reduceScalars)
            : table.addPoints(others, options.group, curve()));
  }

  private NamedScan positioned(Columns columns, OpenTable partner) {
    String index = positions(partner);
    return new NamedScan(
        input.path(),
        input.scan(index == null ? columns : columns.withIndex(index)),
        index != null);
  }

  /** Refuses a DataFrame without positions before it is evaluated. */
  private @Nullable String positions(OpenTable partner) {
    String index = indexColumn(partner);
    if (index == null && input instanceof FrameInput) {
      throw FrameInput.unordered(input.path());
    }
    return index;
  }

  /**
   * The column that gives positions, or null if the files' order does. A name that the caller chose
   * and neither table has is a mistake, which the scan reports.
   */
  private @Nullable String indexColumn(OpenTable partner) {
    String named = table.indexColumn();
    if (named == null || input.hasColumn(named) || !mayLack(named, partner)) {
      return named;
    }
    return input.hasColumn(Table.DEFAULT_INDEX) ? Table.DEFAULT_INDEX : null;
  }

  private boolean mayLack(String index, OpenTable partner) {
    return index.equalsIgnoreCase(Table.DEFAULT_INDEX)
        || (index.equalsIgnoreCase(partner.table.indexColumn()) && partner.input.hasColumn(index));
  }
}
