package dev.zkspark.job.kzg;

import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.table.Role;
import dev.zkspark.table.stored.WantedColumn;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which of an input's columns a KZG job reads, and which of them it carries to the output. */
final class BlobColumns {
  private final String table;
  private final List<Column> columns;
  private final KzgSettings settings;
  private final Map<KzgRole, Integer> read = new EnumMap<>(KzgRole.class);
  private final List<Integer> carried;

  /** A column of the input. For a list, {@code values} describes its elements. */
  record Column(String name, ParquetColumn values, boolean isList) {}

  /**
   * Finds the columns that the settings need. {@code table} names the input in messages.
   *
   * @throws BadInputException if a needed column is missing or ambiguous
   */
  BlobColumns(String table, List<Column> columns, KzgSettings settings) {
    this.table = table;
    this.columns = columns;
    this.settings = settings;
    if (settings.fromCells()) {
      require(KzgRole.CELLS);
      takeIfPresent(KzgRole.BLOB);
    } else if (settings.needsBlobs()) {
      require(KzgRole.BLOB);
    }
    settings.verified().forEach(this::require);
    if (settings.verifiesProofs() || namesStoredCommitments()) {
      require(KzgRole.COMMITMENT);
    } else if (settings.recovers()) {
      takeIfPresent(KzgRole.COMMITMENT);
    }
    if (settings.wants(KzgRole.PROOF) || settings.verifies(KzgRole.PROOF)) {
      require(KzgRole.Z);
    }
    if (settings.verifies(KzgRole.PROOF)) {
      require(KzgRole.Y);
    }
    carried = IntStream.range(0, columns.size()).filter(i -> !isReplaced(i)).boxed().toList();
  }

  /** The columns that the job reads, by their roles. */
  Map<KzgRole, Integer> read() {
    return Collections.unmodifiableMap(read);
  }

  /** The columns that pass to the output. */
  List<Integer> carried() {
    return carried;
  }

  /** A column that the job reads. */
  Column of(KzgRole role) {
    return columns.get(Objects.requireNonNull(read.get(role)));
  }

  /** Whether the input has cells that could stand in for a bad blob, but the job was not told. */
  boolean hasUnusedCells() {
    return !settings.fromCells() && has(KzgRole.CELLS);
  }

  /** Refuses a column whose type cannot hold the values of its role. */
  void requireUsableTypes() {
    for (KzgRole role : read.keySet()) {
      Column column = of(role);
      ParquetColumn.Kind kind = column.values().kind();
      boolean bytes = kind == ParquetColumn.Kind.BINARY || kind == ParquetColumn.Kind.TEXT;
      boolean usable = role.isScalar() ? kind != ParquetColumn.Kind.OTHER : bytes;
      // A column of nothing but nulls has a type of its own, and its rows are rejected singly.
      boolean fits =
          column.values().isNullType()
              ? role.isList || !column.isList()
              : usable && column.isList() == role.isList;
      if (!fits) {
        String type = (column.isList() ? "list of " : "") + column.values().description();
        throw new BadInputException(
            BadInput.inColumn(
                table, column.name(), "its type is " + type + ", but " + expectedType(role)));
      }
    }
  }

  /** Refuses an input column that has the name of a column that the job adds. */
  void requireFreeNames(boolean rejects) {
    for (int column = 0; column < columns.size(); column++) {
      String name = columns.get(column).name();
      for (KzgRole product : carried.contains(column) ? settings.products() : List.<KzgRole>of()) {
        requireOtherName(name, product, "--emit");
      }
      if (rejects) {
        requireOtherName(name, KzgRole.REASON, "--rejects");
      }
    }
  }

  private void requireOtherName(String name, KzgRole added, String option) {
    if (name.equalsIgnoreCase(settings.outputName(added))) {
      throw new OutputRefusedException(
          ("%s has a column '%s', and %s would add another of that name; rename or drop it, or"
                  + " name the new one with --column")
              .formatted(table, name, option));
    }
  }

  /** A recovered blob must not go unchecked because the name of its commitments was mistyped. */
  private boolean namesStoredCommitments() {
    return settings.recovers()
        && settings.names().containsKey(KzgRole.COMMITMENT)
        && !settings.wants(KzgRole.COMMITMENT);
  }

  /** Products take the place of their source, and of stored columns that they complete or equal. */
  private boolean isReplaced(int column) {
    if (settings.products().isEmpty()) {
      return false;
    }
    boolean completed =
        settings.fromCells()
            && settings.wants(KzgRole.CELL_PROOFS)
            && columns.get(column).name().equalsIgnoreCase(settings.inputName(KzgRole.CELL_PROOFS));
    KzgRole source = settings.fromCells() ? KzgRole.CELLS : KzgRole.BLOB;
    return completed
        || Stream.concat(Stream.of(source, KzgRole.BLOB), settings.products().stream())
            .anyMatch(role -> Objects.equals(read.get(role), column));
  }

  private void takeIfPresent(KzgRole role) {
    if (has(role)) {
      require(role);
    }
  }

  private boolean has(KzgRole role) {
    return columns.stream().map(Column::name).anyMatch(settings.inputName(role)::equalsIgnoreCase);
  }

  private void require(KzgRole role) {
    List<String> names = columns.stream().map(Column::name).toList();
    try {
      WantedColumn wanted = new WantedColumn(Role.SCALAR, settings.inputName(role));
      read.put(role, names.indexOf(wanted.spelling(table, names)));
    } catch (BadInputException e) {
      throw new BadInputException(e.problem().withHint(hintForMissing(role)));
    }
  }

  private static String hintForMissing(KzgRole role) {
    return switch (role) {
      case BLOB -> "name the column with --blob-column, or give cells with --from-cells";
      case Z -> "proof opens each blob there, unlike blob_proof";
      default -> "--column says which column has the role " + role.column();
    };
  }

  private static String expectedType(KzgRole role) {
    if (role.isScalar()) {
      return role.column() + " must be binary, hex text or an integer";
    }
    return (role == KzgRole.BLOB ? "blobs" : role.column())
        + (role.isList ? " must be a list of" : " must be")
        + " binary or hex text";
  }
}
