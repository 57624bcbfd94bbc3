package dev.zkspark.table.frame;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.Columns;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.Role;
import dev.zkspark.table.Scan;
import dev.zkspark.table.stored.WantedColumn;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A DataFrame as a job's input. Each scan evaluates it once, and keeps or streams the columns that
 * it wants.
 */
public final class FrameInput implements OpenInput {
  /** How messages name a DataFrame that is a job's only table. */
  public static final String NAME = "the DataFrame";

  /** Parquet stores decimals of up to this many digits as integers. */
  private static final int INTEGER_DIGITS = 18;

  private static final Map<DataType, Integer> INTEGER_BITS =
      Map.of(
          DataTypes.ByteType, Byte.SIZE,
          DataTypes.ShortType, Short.SIZE,
          DataTypes.IntegerType, Integer.SIZE,
          DataTypes.LongType, Long.SIZE);

  private final String path;
  private final Dataset<Row> frame;
  private final @Nullable String label;
  private final Meter meter;
  private final FrameFiles files;
  private final List<String> names;
  private final List<KeptRows> evaluations = new ArrayList<>();

  /** Each is made only once, since Spark runs a query's shuffles while it makes the RDD. */
  private final Map<FrameColumns, JavaRDD<InternalRow>> selections = new HashMap<>();

  /**
   * Evaluates nothing yet.
   *
   * @param path its name in messages
   * @param label if this names an integer column, messages identify rows by its values, even in a
   *     job that needs no index
   */
  public FrameInput(String path, Dataset<Row> frame, @Nullable String label, Meter meter) {
    this.path = path;
    this.frame = frame;
    this.label = label;
    this.meter = meter;
    this.files = new FrameFiles(frame);
    this.names = List.of(frame.columns());
  }

  /** The DataFrame as the caller gave it. */
  public Dataset<Row> frame() {
    return frame;
  }

  /** The error for a job that needs positions from a DataFrame without an index column. */
  public static BadInputException unordered(String path) {
    return new BadInputException(
        BadInput.inFile(path, "its rows have no order, so this job needs an index column")
            .withHint("add a column 'index' that counts from 0, or name one with --index-column"));
  }

  @Override
  public String path() {
    return path;
  }

  @Override
  public boolean hasColumn(String name) {
    return names.stream().anyMatch(name::equalsIgnoreCase);
  }

  @Override
  public CurveChoice narrow(CurveChoice choice, List<String> columns) {
    FrameCurve finder =
        new FrameCurve(path, frame.sparkSession().sparkContext().hadoopConfiguration());
    CurveChoice narrowed = choice;
    for (String column : columns) {
      narrowed = finder.narrow(narrowed, frame.queryExecution().analyzed(), column);
    }
    return narrowed;
  }

  @Override
  public Scan scan(Columns columns) {
    Map<Role, ParquetColumn> byRole = new EnumMap<>(Role.class);
    labelColumn().ifPresent(column -> byRole.put(Role.INDEX, column));
    for (Role role : Role.values()) {
      String name = columns.name(role);
      if (name != null) {
        WantedColumn wanted = new WantedColumn(role, name);
        ParquetColumn column = describe(wanted.spelling(path, names));
        if (column.kind() == ParquetColumn.Kind.BIG_INTEGER
            && (role == Role.INDEX || role == Role.KEY)) {
          // Spark shows Parquet's uint64 as such a decimal.
          column = ParquetColumn.integer(column.name(), Long.SIZE, false);
        }
        wanted.requireUsable(path, column);
        byRole.put(role, column);
      }
    }
    FrameColumns kept = new FrameColumns(path, byRole);
    return new FrameScan(
        () -> meter.during("caching " + path, () -> keep(producers(kept, columns))),
        () -> stream(kept, columns),
        kept,
        columns,
        false);
  }

  @Override
  public List<Path> locations() {
    return FrameLocations.of(frame);
  }

  @Override
  public void confirm() {
    files.confirm();
  }

  @Override
  public void close() {
    evaluations.forEach(KeptRows::close);
  }

  private Optional<ParquetColumn> labelColumn() {
    List<String> matches = names.stream().filter(name -> name.equalsIgnoreCase(label)).toList();
    return matches.size() == 1
        ? Optional.of(describe(matches.get(0)))
            .filter(column -> column.kind() == ParquetColumn.Kind.INTEGER)
        : Optional.empty();
  }

  private ParquetColumn describe(String name) {
    return describe(frame.schema().fields()[names.indexOf(name)]);
  }

  /** Describes a DataFrame column as the Parquet column that would store it. */
  public static ParquetColumn describe(StructField column) {
    String name = column.name();
    DataType type = column.dataType();
    Integer bits = INTEGER_BITS.get(type);
    if (bits != null) {
      return ParquetColumn.integer(name, bits, true);
    }
    if (type instanceof DecimalType decimal && decimal.scale() == 0) {
      return decimal.precision() <= INTEGER_DIGITS
          ? ParquetColumn.integer(name, Long.SIZE, true)
          : new ParquetColumn(
              name, ParquetColumn.Kind.BIG_INTEGER, 0, 0, true, false, type.simpleString());
    }
    if (type instanceof StringType) {
      return ParquetColumn.text(name);
    }
    return type instanceof BinaryType
        ? ParquetColumn.binary(name, 0)
        : ParquetColumn.other(name, type.simpleString());
  }

  private KeptRows keep(JavaRDD<Producer<Integer>> producers) {
    KeptRows rows = KeptRows.compute(path, producers, FrameColumns.COUNT, partition -> {});
    evaluations.add(rows);
    return rows;
  }

  /**
   * A task that streams holds a back end's session. It could wait forever for a second one, with
   * which to compute the lost rows of an earlier job.
   */
  private Optional<JavaRDD<FrameStream>> stream(FrameColumns kept, Columns columns) {
    return Optional.of(producers(kept, columns))
        .filter(producers -> !Lineage.readsKeptRows(producers.rdd()))
        .map(producers -> producers.map(producer -> new FrameStream(producer, columns, kept)));
  }

  private JavaRDD<Producer<Integer>> producers(FrameColumns kept, Columns columns) {
    boolean needsIndex = columns.index() != null;
    return selections
        .computeIfAbsent(kept, this::select)
        .mapPartitionsWithIndex(
            (number, rows) ->
                List.<Producer<Integer>>of(new FrameProducer(rows, kept, number, needsIndex))
                    .iterator(),
            false);
  }

  private JavaRDD<InternalRow> select(FrameColumns kept) {
    // Rename the columns c0, c1, ...: Spark would parse the real names, or find them ambiguous.
    String[] numbers =
        IntStream.range(0, names.size()).mapToObj(i -> "c" + i).toArray(String[]::new);
    Column[] wanted =
        kept.byRole().values().stream()
            .map(each -> functions.col(numbers[names.indexOf(each.name())]).cast(carrier(each)))
            .toArray(Column[]::new);
    return frame.toDF(numbers).select(wanted).queryExecution().toRdd().toJavaRDD();
  }

  private static DataType carrier(ParquetColumn column) {
    DataType decimal = DataTypes.createDecimalType(DecimalType.MAX_PRECISION(), 0);
    return switch (column.kind()) {
      case INTEGER -> column.signed() ? DataTypes.LongType : decimal;
      case BIG_INTEGER -> decimal;
      default -> DataTypes.BinaryType;
    };
  }
}
