package dev.zkspark.job.kzg;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.ParquetColumn.Kind;
import dev.zkspark.parquet.Values;
import dev.zkspark.spark.Origin;
import dev.zkspark.table.frame.FrameInput;
import dev.zkspark.table.frame.Producer;
import dev.zkspark.table.frame.RowBlockBuilder;
import dev.zkspark.table.output.FrameParts;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Turns a partition of a DataFrame into one of the result, or into parts of tables. Rows stay in
 * Spark's internal form, so the columns carried to the output keep their exact bytes.
 */
final class FrameBlobs extends KzgTask<InternalRow> implements Producer<KzgJob.Result> {
  private final String name;
  private final StructField[] input;
  private final int addedColumns;
  private final FrameParts.@Nullable Writer rejects;
  private final UnsafeProjection packWhole;
  private final UnsafeProjection packCarried;
  private final UnsafeProjection packOutput;
  private Queue<Proved<InternalRow>> batch = new ArrayDeque<>();

  FrameBlobs(
      Plan plan,
      StructType schema,
      Iterator<InternalRow> rows,
      FrameParts.@Nullable Writer rejects) {
    super(plan, columnsOf(plan.input(), schema, plan.settings()), rows);
    StructType output = outputSchema(plan, schema);
    int carried = columns.carried().size();
    this.name = plan.input();
    this.input = schema.fields();
    this.addedColumns = output.length() - carried;
    this.rejects = rejects;
    this.packCarried =
        UnsafeProjection.create(new StructType(Arrays.copyOf(output.fields(), carried)));
    this.packWhole = UnsafeProjection.create(schema);
    this.packOutput = UnsafeProjection.create(output);
  }

  static BlobColumns columnsOf(String name, StructType schema, KzgSettings settings) {
    return new BlobColumns(
        name, Stream.of(schema.fields()).map(FrameBlobs::describe).toList(), settings);
  }

  private static BlobColumns.Column describe(StructField column) {
    return column.dataType() instanceof ArrayType list
        ? new BlobColumns.Column(column.name(), asStored(column.name(), list.elementType()), true)
        : new BlobColumns.Column(column.name(), asStored(column.name(), column.dataType()), false);
  }

  /** The values as they would be in a Parquet file, with all whole numbers as decimals. */
  private static ParquetColumn asStored(String name, DataType type) {
    if (type instanceof NullType) {
      return ParquetColumn.ofNulls(name);
    }
    Kind stored = FrameInput.describe(DataTypes.createStructField(name, type, true)).kind();
    Kind kind = stored == Kind.INTEGER ? Kind.BIG_INTEGER : stored;
    return new ParquetColumn(name, kind, 0, 0, true, true, type.simpleString());
  }

  static StructType outputSchema(Plan plan, StructType input) {
    KzgSettings settings = plan.settings();
    boolean marks = plan.toFrame() && plan.keepsBadRows();
    StructType schema = new StructType();
    for (int column : columnsOf(plan.input(), input, settings).carried()) {
      schema = schema.add(input.fields()[column]);
    }
    DataType list = DataTypes.createArrayType(DataTypes.BinaryType, false);
    for (KzgRole product : settings.products()) {
      schema =
          schema.add(
              settings.outputName(product), product.isList ? list : DataTypes.BinaryType, marks);
    }
    return marks ? withReason(schema, settings) : schema;
  }

  static StructType withReason(StructType schema, KzgSettings settings) {
    return schema.add(settings.outputName(KzgRole.REASON), DataTypes.StringType);
  }

  static Written write(
      Plan plan,
      StructType schema,
      Iterator<InternalRow> rows,
      @Nullable FrameParts out,
      @Nullable FrameParts rejects) {
    int number = TaskContext.getPartitionId();
    try (FrameParts.Writer good = out == null ? null : out.start(number);
        FrameParts.Writer bad = rejects == null ? null : rejects.start(number)) {
      FrameBlobs task = new FrameBlobs(plan, schema, rows, bad);
      for (InternalRow row = task.next(); row != null; row = task.next()) {
        if (good != null) {
          good.write(row);
        }
      }
      return task.written(good == null ? null : good.part(), bad == null ? null : bad.part());
    }
  }

  @Override
  public boolean addRow(RowBlockBuilder block) {
    InternalRow row = next();
    if (row != null) {
      block.put(0, packOutput.apply(row).getBytes());
    }
    return row != null;
  }

  @Override
  public KzgJob.Result finish() {
    return counts();
  }

  /** Reads back a row that {@link #addRow} packed. */
  static InternalRow unpack(Values packed, int columns) {
    byte[] bytes = packed.toBytes();
    UnsafeRow row = new UnsafeRow(columns);
    row.pointTo(bytes, bytes.length);
    return row;
  }

  /** The next output row, or null after the last. Its products are copied only now. */
  private @Nullable InternalRow next() {
    while (batch.isEmpty() && hasRows()) {
      batch = nextBatch();
    }
    Proved<InternalRow> row = batch.poll();
    if (row == null) {
      return null;
    }
    Object[] added = new Object[addedColumns];
    for (int i = 0; i < row.products().size(); i++) {
      added[i] = copy(settings.products().get(i), row.products().get(i));
    }
    if (row.reason() != null) {
      added[addedColumns - 1] = UTF8String.fromString(row.reason());
    }
    return new JoinedRow(row.carried(), new GenericInternalRow(added));
  }

  private static Object copy(KzgRole product, List<ByteBuffer> pieces) {
    List<byte[]> elements = new ArrayList<>();
    for (ByteBuffer piece : pieces) {
      while (piece.hasRemaining()) {
        byte[] element = new byte[product.width];
        piece.get(element);
        elements.add(element);
      }
    }
    return product.isList ? new GenericArrayData(elements.toArray()) : elements.get(0);
  }

  @Override
  List<byte @Nullable []> stored(InternalRow row, int column) {
    Object value = value(row, column);
    List<byte @Nullable []> elements = new ArrayList<>();
    if (value instanceof ArrayData list) {
      DataType type = ((ArrayType) input[column].dataType()).elementType();
      for (int i = 0; i < list.numElements(); i++) {
        elements.add(list.isNullAt(i) ? null : bytesOf(list.get(i, type)));
      }
    } else if (value != null) {
      elements.add(bytesOf(value));
    }
    return elements;
  }

  private static byte[] bytesOf(Object value) {
    if (value instanceof UTF8String text) {
      return text.getBytes();
    }
    if (value instanceof Decimal number) {
      return number.toJavaBigInteger().toByteArray();
    }
    return value instanceof Number number
        ? BigInteger.valueOf(number.longValue()).toByteArray()
        : (byte[]) value;
  }

  @Override
  InternalRow whole(InternalRow row) {
    return packWhole.apply(row).copy();
  }

  /** The values that are read from a row are copies. */
  @Override
  long heapBytes(InternalRow row) {
    return 2L * ((UnsafeRow) row).getSizeInBytes();
  }

  @Override
  InternalRow carried(InternalRow row) {
    Object[] others = columns.carried().stream().map(column -> value(row, column)).toArray();
    // Spark and the projection both reuse their memory for the next row.
    return packCarried.apply(new GenericInternalRow(others)).copy();
  }

  @Override
  void setAside(InternalRow row, String reason) {
    Object[] added = {UTF8String.fromString(reason)};
    Objects.requireNonNull(rejects).write(new JoinedRow(row, new GenericInternalRow(added)));
  }

  @Override
  Origin origin(long number) {
    String partition = "partition " + TaskContext.getPartitionId() + " of " + name;
    return new Origin(partition, number, input[0].name());
  }

  private @Nullable Object value(InternalRow row, int column) {
    return row.isNullAt(column) ? null : row.get(column, input[column].dataType());
  }
}
