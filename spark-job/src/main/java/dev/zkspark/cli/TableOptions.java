package dev.zkspark.cli;

import dev.zkspark.api.PointEncoding;
import dev.zkspark.api.ScalarEncoding;
import dev.zkspark.api.Table;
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
  private String indexColumn = "index";

  @Option(
      names = "--point-encoding",
      paramLabel = "NAME",
      converter = Converters.Points.class,
      description = "zcash (the default; compressed or not), eip2537, montgomery or le.")
  private PointEncoding pointEncoding = PointEncoding.ZCASH;

  @Option(
      names = "--scalar-encoding",
      paramLabel = "NAME",
      converter = Converters.Scalars.class,
      description = "be (the default), le, montgomery or decimal.")
  private ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;

  Table at(String path) {
    Table table =
        Table.parquet(path)
            .withPointColumn(pointColumn)
            .withScalarColumn(scalarColumn)
            .withPointEncoding(pointEncoding)
            .withScalarEncoding(scalarEncoding);
    return ignoresIndex() ? table.withoutIndex() : table.withIndexColumn(indexColumn);
  }

  boolean describesPoints() {
    return !pointColumn.equalsIgnoreCase("point") || pointEncoding != PointEncoding.ZCASH;
  }

  boolean ignoresIndex() {
    return indexColumn.equalsIgnoreCase("none");
  }
}
