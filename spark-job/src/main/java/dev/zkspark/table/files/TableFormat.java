package dev.zkspark.table.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.CurveChoice;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The footer notes that mark a Parquet file as zkspark's own, and so fix its curve and encodings.
 *
 * <p>Format 1 is BLS12-381. Format 2 names its curve, and has a number of its own so that a release
 * which knows only BLS12-381 refuses it.
 *
 * @param ours whether zkspark wrote the file
 * @param curve of all the file's points and scalars, if it is noted
 * @param group of the file's points, if it is noted
 * @param columnCurves by column name in lower case: the marks of a result that Spark has saved
 */
public record TableFormat(
    boolean ours, @Nullable Curve curve, @Nullable String group, Map<String, Curve> columnCurves) {
  /** The key of a curve's name, in a footer and in the metadata of a DataFrame's column. */
  public static final String CURVE_KEY = "zkspark.curve";

  private static final String FORMAT_KEY = "zkspark.format";
  private static final String GROUP_KEY = "zkspark.group";

  /** Spark keeps a DataFrame's schema under this key, with its columns' metadata. */
  private static final String SPARK_SCHEMA_KEY = "org.apache.spark.sql.parquet.row.metadata";

  private static final ObjectMapper JSON = new ObjectMapper();

  /**
   * The notes for a new file. Format 2 includes Spark's schema, so that a DataFrame read from the
   * file still knows its curve.
   *
   * @param kind the file's points, or its scalars if it has no points
   */
  public static Map<String, String> notes(ElementKind kind, List<ParquetColumn> columns) {
    Map<String, String> notes = new LinkedHashMap<>();
    notes.put(FORMAT_KEY, kind.curve() == Curve.BLS12_381 ? "1" : "2");
    if (kind instanceof ElementKind.Points points) {
      notes.put(GROUP_KEY, name(points.group()));
    }
    if (kind.curve() != Curve.BLS12_381) {
      notes.put(CURVE_KEY, kind.curve().toString());
      notes.put(SPARK_SCHEMA_KEY, SparkSchema.of(columns, kind.curve()).json());
    }
    return notes;
  }

  /** Reads a footer's notes. Refuses a format or a curve that this version does not know. */
  public static TableFormat parse(String file, Map<String, String> notes) {
    String format = notes.get(FORMAT_KEY);
    String curve = notes.get(CURVE_KEY);
    if (format != null && !format.equals("1") && !format.equals("2")) {
      String cause = "the file has zkspark format " + format + ", but this version reads 1 and 2";
      throw new BadInputException(BadInput.inFile(file, cause).withHint("use a later zkspark"));
    }
    if (curve == null && "2".equals(format)) {
      throw new BadInputException(
          BadInput.inFile(file, "the file has zkspark format 2, but no note " + CURVE_KEY));
    }
    Curve implied = format == null ? null : Curve.BLS12_381;
    return new TableFormat(
        format != null,
        curve == null ? implied : curve(file, curve),
        notes.get(GROUP_KEY),
        columnCurves(file, notes.getOrDefault(SPARK_SCHEMA_KEY, "")));
  }

  /** The curve that {@code input} notes as {@code name}. */
  public static Curve curve(String input, String name) {
    return Curve.named(name)
        .orElseThrow(() -> CurveChoice.unsupported(input, "the curve '%.40s'".formatted(name)));
  }

  /** The group's name in notes and options. */
  public static String name(Group group) {
    return group.toString().toLowerCase(Locale.ROOT);
  }

  /** The curve of a column's values, or null if the notes do not say. */
  public @Nullable Curve curveOf(String column) {
    return curve == null ? columnCurves.get(column.toLowerCase(Locale.ROOT)) : curve;
  }

  /** Refuses a file whose notes name another group. */
  public void requireGroup(String file, Group wanted) {
    if (group != null && !group.equalsIgnoreCase(name(wanted))) {
      String cause = "the file holds points of " + group + ", not " + name(wanted);
      String hint = "name a table of %s, or for a command that takes it, use --group %s";
      throw new BadInputException(
          BadInput.inFile(file, cause).withHint(hint.formatted(name(wanted), group)));
    }
  }

  private static Map<String, Curve> columnCurves(String file, String sparkSchema) {
    if (!sparkSchema.contains(CURVE_KEY)) {
      return Map.of();
    }
    Map<String, Curve> curves = new HashMap<>();
    try {
      for (JsonNode field : JSON.readTree(sparkSchema).path("fields")) {
        String name = field.path("metadata").path(CURVE_KEY).textValue();
        if (name != null) {
          curves.put(field.path("name").asText().toLowerCase(Locale.ROOT), curve(file, name));
        }
      }
    } catch (JsonProcessingException e) {
      throw new BadInputException(
          BadInput.inFile(file, "the Spark schema in its footer is damaged"));
    }
    return curves;
  }
}
