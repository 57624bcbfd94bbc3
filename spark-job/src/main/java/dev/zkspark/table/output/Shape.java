package dev.zkspark.table.output;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.table.KeyColumn;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a result: an optional key, an optional index, and then a point or a scalar.
 *
 * @param indexed false if each key has one point
 */
public record Shape(@Nullable KeyColumn key, boolean indexed, ElementKind kind)
    implements Serializable {
  public static final ParquetColumn INDEX = ParquetColumn.integer("index", Long.SIZE, true);

  /** The shape of one vector. */
  public static Shape vector(ElementKind kind) {
    return new Shape(null, true, kind);
  }

  /** The column of values: uncompressed points, or big-endian scalars. */
  public static ParquetColumn elements(ElementKind kind) {
    return ParquetColumn.binary(
        kind instanceof ElementKind.Points ? "point" : "scalar", kind.bytes());
  }

  /** All the columns, in order. */
  public List<ParquetColumn> columns() {
    List<ParquetColumn> columns = new ArrayList<>();
    if (key != null) {
      columns.add(
          key.isText()
              ? ParquetColumn.text(key.name())
              : ParquetColumn.integer(key.name(), key.bits(), key.signed()));
    }
    if (indexed) {
      columns.add(INDEX);
    }
    columns.add(elements(kind));
    return columns;
  }
}
