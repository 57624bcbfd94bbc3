package dev.zkspark.table.files;

import dev.zkspark.curve.Curve;
import dev.zkspark.parquet.ParquetColumn;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructType;

/** The columns of a result as Spark sees them, in a DataFrame or in a written table. */
public final class SparkSchema {
  /** The precision of the decimal that stands for an unsigned 64-bit integer. */
  public static final int UNSIGNED_LONG_DIGITS = 20;

  private SparkSchema() {}

  /** The binary columns hold points or scalars, so their metadata names the curve. */
  public static StructType of(List<ParquetColumn> columns, Curve curve) {
    Metadata mark =
        new MetadataBuilder().putString(TableFormat.CURVE_KEY, curve.toString()).build();
    StructType schema = new StructType();
    for (ParquetColumn column : columns) {
      schema =
          switch (column.kind()) {
            case INTEGER -> schema.add(column.name(), integer(column), false);
            case TEXT -> schema.add(column.name(), DataTypes.StringType, false);
            default -> schema.add(column.name(), DataTypes.BinaryType, false, mark);
          };
    }
    return schema;
  }

  /** Spark has no unsigned types, so use the next wider type, as its Parquet reader does. */
  private static DataType integer(ParquetColumn column) {
    return switch (column.signed() ? column.bits() : 2 * column.bits()) {
      case Byte.SIZE -> DataTypes.ByteType;
      case Short.SIZE -> DataTypes.ShortType;
      case Integer.SIZE -> DataTypes.IntegerType;
      case Long.SIZE -> DataTypes.LongType;
      default -> DataTypes.createDecimalType(UNSIGNED_LONG_DIGITS, 0);
    };
  }
}
