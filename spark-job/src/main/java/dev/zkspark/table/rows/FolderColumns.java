package dev.zkspark.table.rows;

import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.parquet.ColumnType;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Value;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.parquet.bytes.BytesUtils;

/** The types and values of the columns that name=value folders supply. */
final class FolderColumns {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  private final Map<String, Boolean> holdsIntegers = new HashMap<>();

  FolderColumns(List<DataFile> files) {
    for (DataFile file : files) {
      file.folderColumns()
          .forEach(
              (name, text) -> holdsIntegers.merge(name, fitsInteger(text), Boolean::logicalAnd));
    }
  }

  ColumnType type(String name) {
    return ColumnType.optional(
        holdsIntegers.getOrDefault(name, false)
            ? Field.integer(name, Long.SIZE, true)
            : Field.text(name));
  }

  static Value value(ColumnType column, String text) {
    if (text.equals(NULL)) {
      return Value.NULL;
    }
    return Value.optional(
        column.field().kind() == Field.Kind.TEXT
            ? ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8))
            : ByteBuffer.wrap(BytesUtils.longToBytes(Long.parseLong(text))));
  }

  /** Only as integers are printed, so that 007 stays text. */
  private static boolean fitsInteger(String text) {
    return text.equals(NULL) || text.equals(Long.toString(NumberUtils.toLong(text)));
  }
}
