package dev.zkspark.table.stored;

import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.Origin;
import dev.zkspark.table.Role;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Field.Kind;
import dev.zkspark.table.parquet.UnreadableException;
import dev.zkspark.table.values.Source;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Finds one wanted column in each file of a table. The files' schemas may differ. */
public final class ColumnFinder {
  private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

  private final Role role;
  private final String wanted;
  private final boolean foldersHoldIntegers;

  public ColumnFinder(Role role, String wanted, List<DataFile> files) {
    this.role = role;
    this.wanted = wanted;
    this.foldersHoldIntegers =
        files.stream()
            .flatMap(file -> file.folderColumns().entrySet().stream())
            .filter(folder -> folder.getKey().equalsIgnoreCase(wanted))
            .allMatch(folder -> isInteger(folder.getValue()));
  }

  /** A column inside the file comes before a folder's. */
  public Source find(DataFile file) {
    String name = spelling(file);
    Optional<Field> stored = stored(file, name);
    if (file.rows() == 0) {
      // Writers guess at the type of a column without values, so any will do.
      return new Source(stored.orElseGet(() -> folderField(name)), List.of(), null, file.ours());
    }
    if (stored.isPresent()) {
      requireUsable(file, stored.get());
      try {
        return new Source(stored.get(), file.footer().chunks(stored.get()), null, file.ours());
      } catch (UnreadableException e) {
        throw new BadInputException(BadInput.inColumn(file.name(), name, e.reason()));
      }
    }
    String value = Objects.requireNonNull(file.folderColumns().get(name));
    if (value.equals(NULL_FOLDER)) {
      throw new BadInputException(
          BadInput.at(new Origin(file.name(), 0, name), "the value is null"));
    }
    Field field = folderField(name);
    requireUsable(file, field);
    return new Source(field, List.of(), value, false);
  }

  private Field folderField(String name) {
    return foldersHoldIntegers ? Field.integer(name, Long.SIZE, true) : Field.text(name);
  }

  private static Optional<Field> stored(DataFile file, String name) {
    return file.footer().fields().stream().filter(field -> field.name().equals(name)).findFirst();
  }

  /** The name as the file spells it. Of names that differ only in case, the exact one is meant. */
  private String spelling(DataFile file) {
    List<String> names = file.columnNames();
    List<String> exact = names.stream().filter(wanted::equals).toList();
    List<String> matches =
        exact.isEmpty() ? names.stream().filter(wanted::equalsIgnoreCase).toList() : exact;
    if (matches.size() == 1) {
      return matches.get(0);
    }
    String cause =
        matches.isEmpty()
            ? "there is no such column, only " + names
            : "several columns have that name: " + matches;
    throw new BadInputException(
        BadInput.inColumn(file.name(), wanted, cause)
            .withHint("name the column with " + role.option()));
  }

  private void requireUsable(DataFile file, Field field) {
    Kind kind = field.kind();
    boolean usable =
        switch (role) {
          case POINT -> kind == Kind.BINARY || kind == Kind.TEXT;
          case SCALAR -> kind != Kind.OTHER;
          case INDEX -> kind == Kind.INTEGER;
          case KEY -> kind == Kind.INTEGER || kind == Kind.TEXT || kind == Kind.BINARY;
        };
    if (usable) {
      return;
    }
    String expected =
        switch (role) {
          case POINT -> "points must be binary or hex text";
          case SCALAR -> "scalars must be binary, text, integers or decimals of scale 0";
          case INDEX -> "indexes must be integers";
          case KEY -> "keys must be integers or text";
        };
    String cause = "its type is " + field.description() + ", but " + expected;
    String none = role == Role.INDEX ? ", or ignore it with --index-column none" : "";
    throw new BadInputException(
        BadInput.inColumn(file.name(), field.name(), cause)
            .withHint("name another column with " + role.option() + none));
  }

  /** Only as integers are printed, so that 007 and 7 stay two texts. */
  private static boolean isInteger(String text) {
    try {
      return text.equals(Long.toString(Long.parseLong(text)));
    } catch (NumberFormatException e) {
      return false;
    }
  }
}
