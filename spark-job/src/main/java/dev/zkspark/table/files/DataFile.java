package dev.zkspark.table.files;

import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.FileInput;
import dev.zkspark.table.parquet.Footer;
import dev.zkspark.table.parquet.UnreadableException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One file of a table, as the driver knows it.
 *
 * @param name what messages call it, and what {@link Storage} opens
 * @param relative its path below the table's folder
 * @param ours whether zkspark wrote it
 */
public record DataFile(String name, String relative, Footer footer, boolean ours) {
  private static final Pattern COLUMN_FOLDER = Pattern.compile("([^/=]+)=([^/]*)/");
  private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})+");

  public static DataFile read(Storage storage, Listing.Entry entry) {
    String name = Storage.name(entry.path());
    try (FileInput input = storage.open(name)) {
      Footer footer = Footer.read(input, entry.length());
      return new DataFile(name, entry.relative(), footer, TableFormat.isOurs(name, footer));
    } catch (UnreadableException e) {
      throw new BadInputException(BadInput.inFile(name, e.reason()));
    }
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

  /** The names of its own columns, and then of those from folders. */
  public List<String> columnNames() {
    List<String> names = new ArrayList<>(footer.fields().stream().map(Field::name).toList());
    folderColumns().keySet().stream().filter(name -> !names.contains(name)).forEach(names::add);
    return names;
  }

  /** Unlike in a URL, a plus sign or a lone percent sign stands for itself. */
  private static String unescape(String text) {
    return ESCAPES
        .matcher(text)
        .replaceAll(
            run ->
                Matcher.quoteReplacement(URLDecoder.decode(run.group(), StandardCharsets.UTF_8)));
  }
}
