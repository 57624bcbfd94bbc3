package dev.zkspark.parquet;

import dev.zkspark.storage.UnreadableException;
import java.io.Serializable;
import java.util.Locale;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.Type;

/**
 * A top-level column of a file.
 *
 * @param width the size of each stored value, or 0 where it varies
 * @param bits the declared width of an integer
 * @param description the type, in words for users
 */
public record ParquetColumn(
    String name,
    Kind kind,
    int width,
    int bits,
    boolean signed,
    boolean optional,
    String description)
    implements Serializable {

  private static final String NULL_TYPE = "null";

  /** What a stored value means. */
  public enum Kind {
    BINARY,
    TEXT,
    /** Four or eight little-endian bytes, which includes small decimals of scale 0. */
    INTEGER,
    /** A decimal of scale 0, as big-endian two's complement of any length. */
    BIG_INTEGER,
    OTHER
  }

  /** A required column of byte strings of one length. */
  public static ParquetColumn binary(String name, int width) {
    return new ParquetColumn(name, Kind.BINARY, width, 0, false, false, "binary");
  }

  /** A required column of UTF-8 text. */
  public static ParquetColumn text(String name) {
    return new ParquetColumn(name, Kind.TEXT, 0, 0, false, false, "text");
  }

  /** A required column of integers of 8, 16, 32 or 64 bits. */
  public static ParquetColumn integer(String name, int bits, boolean signed) {
    int width = bits > Integer.SIZE ? Long.BYTES : Integer.BYTES;
    return new ParquetColumn(name, Kind.INTEGER, width, bits, signed, false, "integer");
  }

  static ParquetColumn of(SchemaElement element) {
    ParquetColumn column = required(element);
    boolean optional = element.getRepetition_type() == FieldRepetitionType.OPTIONAL;
    return new ParquetColumn(
        column.name,
        column.kind,
        column.width,
        column.bits,
        column.signed,
        optional,
        column.description);
  }

  private static ParquetColumn required(SchemaElement element) {
    String name = element.getName();
    if (!element.isSetType()
        || element.getNum_children() > 0
        || element.getRepetition_type() == FieldRepetitionType.REPEATED) {
      return other(name, "list, map or struct");
    }
    String annotation = annotation(element);
    if (annotation.equals("DECIMAL")) {
      return decimal(element);
    }
    Type type = element.getType();
    return switch (type) {
      case INT32, INT64 -> ofInteger(element, annotation);
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          switch (annotation) {
            case "" -> binary(name, Leaf.widthOf(element));
            case "STRING", "UTF8", "ENUM" ->
                new ParquetColumn(name, Kind.TEXT, Leaf.widthOf(element), 0, false, false, "text");
            default -> other(name, annotation);
          };
      case INT96 -> other(name, "timestamp");
      default -> other(name, type.name());
    };
  }

  /** The name of the logical type, or of the converted type that older writers give instead. */
  private static String annotation(SchemaElement element) {
    if (element.isSetLogicalType()) {
      LogicalType._Fields logical = element.getLogicalType().getSetField();
      return logical == null ? "unknown" : logical.name();
    }
    return element.isSetConverted_type() ? element.getConverted_type().name() : "";
  }

  private static ParquetColumn ofInteger(SchemaElement element, String annotation) {
    String name = element.getName();
    int storedBits = element.getType() == Type.INT32 ? Integer.SIZE : Long.SIZE;
    ParquetColumn column;
    if (annotation.isEmpty()) {
      column = integer(name, storedBits, true);
    } else if (annotation.equals("INTEGER")) {
      LogicalType logical = element.getLogicalType();
      column = integer(name, logical.getINTEGER().getBitWidth(), logical.getINTEGER().isIsSigned());
    } else if (annotation.startsWith("INT_") || annotation.startsWith("UINT_")) {
      int bits = Integer.parseInt(annotation.substring(annotation.indexOf('_') + 1));
      column = integer(name, bits, annotation.startsWith("INT_"));
    } else {
      return other(name, annotation.equals("UNKNOWN") ? NULL_TYPE : annotation);
    }
    UnreadableException.require(
        column.width * Byte.SIZE == storedBits
            && column.bits >= Byte.SIZE
            && Integer.bitCount(column.bits) == 1,
        "an integer column has an impossible width");
    return column;
  }

  private static ParquetColumn decimal(SchemaElement element) {
    String name = element.getName();
    int scale =
        element.isSetLogicalType()
            ? element.getLogicalType().getDECIMAL().getScale()
            : element.getScale();
    if (scale != 0) {
      return other(name, "decimal of scale " + scale);
    }
    return switch (element.getType()) {
      case INT32, INT64 -> ofInteger(element, "");
      case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
          new ParquetColumn(
              name, Kind.BIG_INTEGER, Leaf.widthOf(element), 0, true, false, "decimal");
      default -> other(name, element.getType().name());
    };
  }

  /** A column that no job can read. */
  public static ParquetColumn other(String name, String type) {
    return new ParquetColumn(name, Kind.OTHER, 0, 0, false, false, type.toLowerCase(Locale.ROOT));
  }

  /** A column of the type for which {@link #isNullType} holds. */
  public static ParquetColumn ofNulls(String name) {
    return other(name, NULL_TYPE);
  }

  /** Whether the column has the type that writers give a column of nothing but nulls. */
  public boolean isNullType() {
    return description.equals(NULL_TYPE);
  }

  /** The column's physical type. */
  Type type() {
    if (kind == Kind.INTEGER) {
      return width == Integer.BYTES ? Type.INT32 : Type.INT64;
    }
    return width == 0 ? Type.BYTE_ARRAY : Type.FIXED_LEN_BYTE_ARRAY;
  }

  /** The column's schema element for a footer, always marked as required. */
  SchemaElement toElement() {
    SchemaElement element =
        new SchemaElement(name).setType(type()).setRepetition_type(FieldRepetitionType.REQUIRED);
    return switch (kind) {
      case BINARY -> element.setType_length(width);
      case TEXT ->
          element
              .setConverted_type(ConvertedType.UTF8)
              .setLogicalType(LogicalType.STRING(new StringType()));
      case INTEGER ->
          element.setConverted_type(ConvertedType.valueOf((signed ? "INT_" : "UINT_") + bits));
      default -> throw new IllegalArgumentException("cannot write a column of " + description);
    };
  }
}
