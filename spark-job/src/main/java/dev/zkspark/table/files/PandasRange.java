package dev.zkspark.table.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A named index of evenly spaced integers, which pandas saves as a note and not as a column. */
public record PandasRange(String name, long start, long step) implements Serializable {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** The file's, unless a column has its name, or it is left over from a table of other rows. */
  public static @Nullable PandasRange of(DataFile file) {
    String note = file.footer().note("pandas");
    if (note == null) {
      return null;
    }
    JsonNode index;
    try {
      index = JSON.readTree(note).path("index_columns").path(0);
    } catch (JsonProcessingException e) {
      return null;
    }
    String name = index.path("name").textValue();
    long start = index.path("start").asLong();
    long step = index.path("step").asLong();
    if (name == null || step == 0 || file.columnNames().stream().anyMatch(name::equalsIgnoreCase)) {
      return null;
    }
    long length = -Math.floorDiv(start - index.path("stop").asLong(), step);
    return length == file.rows() ? new PandasRange(name, start, step) : null;
  }

  /** Its value in a row of the file. */
  public long at(long row) {
    return start + step * row;
  }
}
