package dev.zkspark.cli;

import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.ScalarEncoding;
import dev.zkspark.api.Table;
import dev.zkspark.storage.Locations;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a command's tables. */
final class TableOptions {
  @Option(names = "--point-column", paramLabel = "NAME", description = "Default: point.")
  private String pointColumn = "point";

  @Option(names = "--scalar-column", paramLabel = "NAME", description = "Default: scalar.")
  private String scalarColumn = "scalar";

  @Option(
      names = "--index-column",
      paramLabel = "NAME",
      description = "Default: index. With none, positions come from the order of the files.")
  private @Nullable String indexColumn;

  @Option(
      names = "--point-encoding",
      paramLabel = "NAME",
      converter = Converters.Points.class,
      description = Converters.Points.NAMES)
  private @Nullable PointEncoding pointEncoding;

  @Option(
      names = "--scalar-encoding",
      paramLabel = "NAME",
      converter = Converters.Scalars.class,
      description = "be (the default), le, montgomery or decimal.")
  private ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;

  /** The table that an option's value names, with the default columns. */
  static Table table(String value) {
    return value.startsWith(Locations.CATALOG_PREFIX)
        ? Table.named(value.substring(Locations.CATALOG_PREFIX.length()))
        : Table.parquet(value);
  }

  Table at(String path) {
    Table table =
        table(path)
            .withPointColumn(pointColumn)
            .withScalarColumn(scalarColumn)
            .withScalarEncoding(scalarEncoding);
    if (pointEncoding != null) {
      table = table.withPointEncoding(pointEncoding);
    }
    if (indexColumn == null) {
      return table;
    }
    return ignoresIndex() ? table.withoutIndex() : table.withIndexColumn(indexColumn);
  }

  boolean describesPoints() {
    return !pointColumn.equalsIgnoreCase("point")
        || (pointEncoding != null && pointEncoding != PointEncoding.ZCASH);
  }

  @Nullable PointEncoding pointEncoding() {
    return pointEncoding;
  }

  boolean ignoresIndex() {
    return "none".equalsIgnoreCase(indexColumn);
  }
}
