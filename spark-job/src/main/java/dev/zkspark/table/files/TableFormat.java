package dev.zkspark.table.files;

import dev.zkspark.curve.Group;
import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.parquet.Footer;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The notes that mark a file as written by zkspark, and so fix its encodings. */
public final class TableFormat {
  private static final String FORMAT_KEY = "zkspark.format";
  private static final String GROUP_KEY = "zkspark.group";
  private static final String FORMAT = "1";

  private TableFormat() {}

  /** A file without points has no group. */
  public static Map<String, String> notes(@Nullable Group group) {
    return group == null
        ? Map.of(FORMAT_KEY, FORMAT)
        : Map.of(FORMAT_KEY, FORMAT, GROUP_KEY, name(group));
  }

  /** Whether zkspark wrote the file. A format that this version does not know is refused. */
  static boolean isOurs(String file, Footer footer) {
    String format = footer.note(FORMAT_KEY);
    if (format != null && !format.equals(FORMAT)) {
      String cause = "the file has zkspark format " + format + ", but this version reads " + FORMAT;
      throw new BadInputException(BadInput.inFile(file, cause).withHint("use a later zkspark"));
    }
    return format != null;
  }

  public static void requireGroup(String file, Footer footer, Group group) {
    String written = footer.note(GROUP_KEY);
    if (written != null && !written.equalsIgnoreCase(name(group))) {
      String cause = "the file holds points of " + written + ", not " + name(group);
      throw new BadInputException(
          BadInput.inFile(file, cause)
              .withHint(
                  "name a table of "
                      + name(group)
                      + ", or for a command that takes it, use --group "
                      + written));
    }
  }

  public static String name(Group group) {
    return group.name().toLowerCase(Locale.ROOT);
  }
}
