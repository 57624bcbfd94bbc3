package dev.zkspark.table.files;

import dev.zkspark.parquet.Footer;
import dev.zkspark.parquet.FooterReader;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.FileVersion;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.Managed;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.UnreadableException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One Parquet file of a table, as the driver knows it. The footer's notes (its key-value metadata)
 * may be long, so only the facts parsed from them are kept.
 *
 * @param relative the file's path below the table's folder
 * @param notes what zkspark noted of the file's values
 */
public record DataFile(
    FileVersion version, String relative, Footer footer, TableFormat notes, PandasIndex pandas) {
  private static final Pattern COLUMN_FOLDER = Pattern.compile("([^/=]+)=([^/]*)/");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

  /** Iceberg's file names: partition, task and write id. Files derived from one keep its note. */
  private static final Pattern ICEBERG_NAME =
      Pattern.compile(".*/\\d{5}-\\d+-[\\p{XDigit}-]{36}[^/]*");

  public static DataFile read(Storage storage, Listing.Entry entry, FooterReader footers) {
    FileVersion version = entry.version();
    String name = version.name();
    try (FileInput input = storage.open(version)) {
      FooterReader.Whole read = footers.read(input, version.length());
      Map<String, String> notes = read.notes();
      if (entry.gathered()
          && notes.containsKey("iceberg.schema")
          && ICEBERG_NAME.matcher(name).matches()) {
        throw Managed.ICEBERG.refusal(name, "the note iceberg.schema in its footer");
      }
      return new DataFile(
          version,
          entry.relative(),
          read.footer(),
          TableFormat.parse(name, notes),
          PandasIndex.parse(notes.get("pandas")));
    } catch (UnreadableException e) {
      throw new BadInputException(BadInput.inFile(name, e.reason()));
    }
  }

  /** The file's name in messages. */
  public String name() {
    return version.name();
  }

  /** The pandas range index; null if absent, hidden by a column, or stale (of another length). */
  public @Nullable PandasRange range() {
    PandasRange range = pandas.range();
    return range == null
            || range.rows() != rows()
            || columnNames().stream().anyMatch(range.name()::equalsIgnoreCase)
        ? null
        : range;
  }

  public long rows() {
    return footer.rows();
  }

  /** The columns that name=value folders supply. */
  public Map<String, String> folderColumns() {
    Map<String, String> columns = new LinkedHashMap<>();
    for (Matcher folder = COLUMN_FOLDER.matcher(relative); folder.find(); ) {
      columns.put(unescape(folder.group(1)), unescape(folder.group(2)));
    }
    return columns;
  }

  /** The names of the columns in the file, and then of the columns that folders supply. */
  public List<String> columnNames() {
    List<String> names =
        new ArrayList<>(footer.fields().stream().map(ParquetColumn::name).toList());
    folderColumns().keySet().stream().filter(name -> !names.contains(name)).forEach(names::add);
    return names;
  }

  /** Decodes %XX escapes. Unlike in a URL, a plus sign or a lone percent sign is literal. */
  private String unescape(String text) {
    return ESCAPES.matcher(text).replaceAll(run -> Matcher.quoteReplacement(decode(run.group())));
  }

  /** Refuses invalid UTF-8, since replacement characters could give two folders one value. */
  private String decode(String escapes) {
    ByteBuffer bytes = ByteBuffer.wrap(HexFormat.of().parseHex(escapes.replace("%", "")));
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(bytes).toString();
    } catch (CharacterCodingException e) {
      throw new BadInputException(
          BadInput.inFile(name(), escapes + " in the name of its folder is not UTF-8"));
    }
  }
}
