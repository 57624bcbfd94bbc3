package dev.zkspark.job.kzg;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.field.Fr;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Values;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Role;
import dev.zkspark.table.ScalarEncoding;
import dev.zkspark.table.stored.WantedColumn;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.ByteStrings;
import dev.zkspark.table.values.ScalarStager;
import dev.zkspark.table.values.StoredColumn;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds an input's blob and z columns, and checks their values. Not thread-safe. */
final class BlobColumns {
  static final String REASON = "reason";

  private static final String Z = "z";

  private final String table;
  private final List<ParquetColumn> columns;
  private final KzgSettings settings;
  private final int blob;
  private final OptionalInt z;
  private final ByteStrings byteStrings = new ByteStrings();
  private final ScalarStager scalars =
      new ScalarStager(new Columns.Scalars(Z, Blobs.CURVE, ScalarEncoding.BE, false));

  /** Thrown for a row with no valid blob or z. */
  static final class Rejection extends Exception {
    private static final long serialVersionUID = 1L;

    final int column;
    final String symptom;

    Rejection(int column, String symptom) {
      super(symptom, null, false, false);
      this.column = column;
      this.symptom = symptom;
    }
  }

  /** One row's values, as Parquet stores them. */
  interface Stored {
    byte @Nullable [] at(int column);
  }

  /**
   * Finds the columns that the settings need. {@code table} names the input in messages.
   *
   * @throws BadInputException if a needed column is missing or ambiguous
   */
  BlobColumns(String table, List<ParquetColumn> columns, KzgSettings settings) {
    this.table = table;
    this.columns = columns;
    this.settings = settings;
    blob = find(settings.blobColumn(), "name the column with --blob-column");
    z =
        settings.wants(Product.PROOF)
            ? OptionalInt.of(find(Z, "proof opens each blob there, unlike blob_proof"))
            : OptionalInt.empty();
  }

  /** The index of the blob's column, the only one that is not carried to the output. */
  int blob() {
    return blob;
  }

  String name(int column) {
    return columns.get(column).name();
  }

  /** Refuses a blob or z column whose type cannot hold such values. */
  void requireUsableTypes() {
    ParquetColumn.Kind kind = columns.get(blob).kind();
    if (kind != ParquetColumn.Kind.BINARY && kind != ParquetColumn.Kind.TEXT) {
      throw wrongType(blob, "blobs must be binary or hex text");
    }
    if (z.isPresent() && columns.get(z.getAsInt()).kind() == ParquetColumn.Kind.OTHER) {
      throw wrongType(z.getAsInt(), "z must be binary, hex text or an integer");
    }
  }

  /** Refuses an input column that has the name of a column that the job adds. */
  void requireFreeNames(boolean rejects) {
    for (int column = 0; column < columns.size(); column++) {
      String name = name(column);
      boolean emitted =
          column != blob
              && settings.products().stream().map(Product::column).anyMatch(name::equalsIgnoreCase);
      if (emitted || (rejects && name.equalsIgnoreCase(REASON))) {
        throw new OutputRefusedException(
            "%s has a column '%s', and %s would add another of that name; rename or drop it"
                .formatted(table, name, emitted ? "--emit" : "--rejects"));
      }
    }
  }

  Blob decode(Stored row) throws Rejection {
    byte[] bytes =
        decode(row, blob, stored -> byteStrings.decode(columns.get(blob), stored, Blobs.BYTES));
    OptionalInt element = Blobs.firstOutOfRange(bytes);
    if (element.isPresent()) {
      throw new Rejection(
          blob, "element " + element.getAsInt() + " is not below the group order r");
    }
    if (z.isEmpty()) {
      return new Blob(bytes, null);
    }
    byte[] point = decode(row, z.getAsInt(), this::scalar);
    if (Blobs.firstOutOfRange(point).isPresent()) {
      throw new Rejection(z.getAsInt(), Fault.SCALAR_OUT_OF_RANGE.description());
    }
    return new Blob(bytes, Blobs.CURVE.scalars().fromBigEndianReduced(point));
  }

  private byte[] decode(Stored row, int column, Function<byte[], byte[]> decoder) throws Rejection {
    byte[] stored = row.at(column);
    if (stored == null) {
      throw new Rejection(column, "the value is null");
    }
    try {
      return decoder.apply(stored);
    } catch (BadValueException e) {
      throw new Rejection(column, String.valueOf(e.getMessage()));
    }
  }

  private byte[] scalar(byte[] stored) {
    EncodedColumn<ScalarLayout> one = EncodedColumn.onHeap(1, Fr.BYTES);
    StoredColumn zColumn = new StoredColumn(columns.get(z.getAsInt()), List.of(), null, false);
    scalars.decode(zColumn, Values.repeating(stored), 1, one);
    return one.slots().array();
  }

  private int find(String wanted, String hint) {
    List<String> names = columns.stream().map(ParquetColumn::name).toList();
    try {
      return names.indexOf(new WantedColumn(Role.SCALAR, wanted).spelling(table, names));
    } catch (BadInputException e) {
      throw new BadInputException(e.problem().withHint(hint));
    }
  }

  private BadInputException wrongType(int column, String expected) {
    ParquetColumn found = columns.get(column);
    return new BadInputException(
        BadInput.inColumn(
            table, found.name(), "its type is " + found.description() + ", but " + expected));
  }
}
