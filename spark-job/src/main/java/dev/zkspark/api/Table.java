package dev.zkspark.api;

import dev.zkspark.storage.Locations;
import dev.zkspark.table.Columns;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.frame.FrameInput;
import dev.zkspark.table.frame.Frames;
import dev.zkspark.table.scan.ParquetTable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * A job's input, and how to read it. Nothing is read until a job runs, and every job reads it anew.
 * Column names match in any letter case. Immutable.
 */
public final class Table {
  static final String DEFAULT_INDEX = "index";

  private final Fields fields;

  /** Changed only between being copied and being wrapped. */
  private static final class Fields {
    final @Nullable String path;
    final @Nullable String name;
    final @Nullable Dataset<Row> frame;
    String pointColumn = "point";
    String scalarColumn = "scalar";
    @Nullable String indexColumn = DEFAULT_INDEX;
    boolean namesIndex;
    boolean readBySpark;
    String frameName = FrameInput.NAME;
    Predicate<String> otherColumns = column -> false;
    @Nullable PointEncoding pointEncoding;
    ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;

    Fields(@Nullable String path, @Nullable String name, @Nullable Dataset<Row> frame) {
      this.path = path;
      this.name = name;
      this.frame = frame;
    }
  }

  private Table(Fields fields) {
    this.fields = fields;
  }

  /** A Parquet file, glob or folder, at a Hadoop URI. */
  public static Table parquet(String path) {
    return new Table(new Fields(Arguments.nonEmpty("a table's path", path), null, null));
  }

  /**
   * A table or view of one of Spark's catalogs, as {@code spark.table(name)} gives it when a job
   * runs. This is how Delta, Iceberg and Hive tables come in. It is read as {@link #of} describes.
   */
  public static Table named(String name) {
    return new Table(new Fields(null, Arguments.nonEmpty("a table's name", name), null));
  }

  /**
   * A DataFrame or Dataset, with the same rules for its columns as a Parquet table. Its rows have
   * no order, so wherever positions matter it needs an index column.
   *
   * <p>A job evaluates it once, and keeps the columns that it needs on the executors until it ends.
   * Should Spark lose them and evaluate a part again with another outcome, the job throws {@link
   * InvalidInputException}.
   *
   * @throws IllegalArgumentException if it is a stream
   */
  public static Table of(Dataset<?> rows) {
    if (rows.isStreaming()) {
      throw new IllegalArgumentException("a stream is no table; call zkspark from foreachBatch");
    }
    return new Table(new Fields(null, null, rows.toDF()));
  }

  /** Takes points from this column instead of {@code point}. */
  public Table withPointColumn(String name) {
    return with(copy -> copy.pointColumn = Arguments.nonEmpty("the point column's name", name));
  }

  /** Takes scalars from this column instead of {@code scalar}. */
  public Table withScalarColumn(String name) {
    return with(copy -> copy.scalarColumn = Arguments.nonEmpty("the scalar column's name", name));
  }

  /**
   * Takes positions from this column instead of {@code index}. Of two tables that name the same
   * column, one may lack it; its positions then come from {@code index} if it has that, and else
   * from the order of its files.
   */
  public Table withIndexColumn(String name) {
    return with(
        copy -> {
          copy.indexColumn = Arguments.nonEmpty("the index column's name", name);
          copy.namesIndex = true;
        });
  }

  /**
   * Takes positions from the order of the files, even if there is an {@code index} column. A
   * DataFrame then has none.
   */
  public Table withoutIndex() {
    return with(copy -> copy.indexColumn = null);
  }

  /**
   * The default is the curve's: {@link PointEncoding#ZCASH} or {@link PointEncoding#GNARK}. A job
   * throws {@link IllegalArgumentException} for an encoding of another curve.
   */
  public Table withPointEncoding(PointEncoding encoding) {
    return with(copy -> copy.pointEncoding = Objects.requireNonNull(encoding));
  }

  /** The default is {@link ScalarEncoding#BIG_ENDIAN}. */
  public Table withScalarEncoding(ScalarEncoding encoding) {
    return with(copy -> copy.scalarEncoding = Objects.requireNonNull(encoding));
  }

  /** For a job that reads these columns too. Nothing is kept in memory about the rest. */
  Table alsoReading(Predicate<String> columns) {
    return with(copy -> copy.otherColumns = columns);
  }

  /** For a job with two tables: if this is a DataFrame, messages say what it holds. */
  Table holding(String contents) {
    return with(copy -> copy.frameName = FrameInput.NAME + " of " + contents);
  }

  /** For a job that carries any column into a DataFrame, and so needs Spark to read files too. */
  Table readBySpark() {
    return with(copy -> copy.readBySpark = true);
  }

  boolean isParquet() {
    return fields.path != null;
  }

  OpenInput open(Jobs jobs) {
    if (fields.frame != null) {
      return input(jobs, fields.frameName, fields.frame);
    }
    if (fields.name != null) {
      Dataset<Row> table = Frames.named(jobs.catalogSession(), fields.name);
      return input(jobs, Locations.CATALOG_PREFIX + fields.name, table);
    }
    ParquetTable files =
        ParquetTable.open(
            jobs.cluster().spark(),
            Objects.requireNonNull(fields.path),
            new ParquetTable.Wanted(this::reads, fields.namesIndex));
    return fields.readBySpark
        ? input(jobs, files.path(), Frames.of(jobs.requireSession(), files))
        : files;
  }

  private FrameInput input(Jobs jobs, String name, Dataset<Row> frame) {
    return new FrameInput(name, frame, fields.indexColumn, jobs.cluster()::countingPartitions);
  }

  private boolean reads(String column) {
    return Stream.of(fields.pointColumn, fields.scalarColumn, fields.indexColumn, DEFAULT_INDEX)
            .anyMatch(column::equalsIgnoreCase)
        || fields.otherColumns.test(column);
  }

  @Nullable String indexColumn() {
    return fields.indexColumn;
  }

  boolean holdsOnlyPoints(OpenInput input) {
    return input.hasColumn(fields.pointColumn) && !input.hasColumn(fields.scalarColumn);
  }

  List<String> valueColumns() {
    return List.of(fields.pointColumn, fields.scalarColumn);
  }

  Columns addPoints(Columns columns, Group group, Curve curve) {
    return columns.withPoints(
        fields.pointColumn, Internals.of(group, curve), Internals.of(fields.pointEncoding, curve));
  }

  Columns addScalars(Columns columns, Curve curve, boolean reduce) {
    return columns.withScalars(
        fields.scalarColumn, Internals.of(curve), Internals.of(fields.scalarEncoding), reduce);
  }

  private Table with(Consumer<Fields> change) {
    Fields copy = new Fields(fields.path, fields.name, fields.frame);
    copy.pointColumn = fields.pointColumn;
    copy.scalarColumn = fields.scalarColumn;
    copy.indexColumn = fields.indexColumn;
    copy.namesIndex = fields.namesIndex;
    copy.readBySpark = fields.readBySpark;
    copy.frameName = fields.frameName;
    copy.otherColumns = fields.otherColumns;
    copy.pointEncoding = fields.pointEncoding;
    copy.scalarEncoding = fields.scalarEncoding;
    change.accept(copy);
    return new Table(copy);
  }
}
