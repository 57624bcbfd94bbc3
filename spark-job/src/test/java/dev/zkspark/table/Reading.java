package dev.zkspark.table;

import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.parquet.FooterReader;
import dev.zkspark.parquet.ValueWriter;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Packed;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.LocalFiles;
import dev.zkspark.storage.Storage;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.rows.RowReader;
import dev.zkspark.table.rows.RowSlices;
import dev.zkspark.table.rows.WholeRows;
import dev.zkspark.table.stored.StoredRows;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.function.Executable;

/** Reads local tables without Spark, and shows staged values as their layout and hex. */
final class Reading {
  static final Columns POINTS =
      Columns.NONE.withPoints("point", Group.BLS12_381_G1, PointEncoding.ZCASH);
  static final Columns SCALARS =
      Columns.NONE.withScalars("scalar", Curve.BLS12_381, ScalarEncoding.BE, false);

  /** No page's size is a multiple of this. */
  private static final int BATCH = 37;

  private Reading() {}

  static Listing list(Path path) {
    try {
      return Listing.of(
          new LocalFiles(), new org.apache.hadoop.fs.Path("file", null, path.toString()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static StoredRows rows(Path path, Columns columns) {
    return new StoredRows(Storage.LOCAL, files(path), columns);
  }

  private static List<DataFile> files(Path path) {
    return list(path).files().stream()
        .map(file -> DataFile.read(Storage.LOCAL, file, new FooterReader(column -> true)))
        .toList();
  }

  /** Carries a file's whole rows into a new file, through slices that travel as a job's do. */
  static byte[] copy(Path file, long sliceRows) {
    List<WholeRows> slices = RowSlices.of(Storage.LOCAL, files(file), sliceRows);
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    try (ValueWriter writer = new ValueWriter(copy, slices.get(0).columns())) {
      for (WholeRows slice : slices) {
        try (RowReader reader = ((WholeRows) Packed.unpack(Packed.pack(slice))).open()) {
          while (reader.hasNext()) {
            writer.write(List.of(reader.next()));
          }
        }
      }
      writer.finish();
    }
    return copy.toByteArray();
  }

  static List<String> all(Path path, Columns columns) {
    StoredRows rows = rows(path, columns);
    return show(rows.slice(new RowRange(0, rows.count())), columns);
  }

  /** Each row as its point, scalar, index and key, so far as {@code columns} has them. */
  static List<String> show(Slice slice, Columns columns) {
    List<String> shown = new ArrayList<>();
    try (RowCursor cursor = slice.open()) {
      while (shown.size() < slice.range().size()) {
        int rows = (int) Math.min(BATCH, slice.range().size() - shown.size());
        shown.addAll(showBatch(cursor, columns, rows));
      }
    }
    return shown;
  }

  private static List<String> showBatch(RowCursor cursor, Columns columns, int rows) {
    List<List<String>> cells = Stream.<List<String>>generate(ArrayList::new).limit(rows).toList();
    if (columns.points() != null) {
      EncodedColumn<PointLayout> points = direct(columns.points().slotBytes());
      cursor.readPoints(points, rows / 2);
      cursor.readPoints(points, rows - rows / 2);
      for (int row = 0; row < points.size(); row++) {
        PointLayout layout = PointLayout.values()[points.tags().get(row)];
        cells.get(row).add(cell(layout, slot(points, row, layout.bytes(columns.points().group()))));
      }
    }
    if (columns.scalars() != null) {
      EncodedColumn<ScalarLayout> scalars = direct(ScalarLayout.BYTES);
      cursor.readScalars(scalars, rows / 2);
      cursor.readScalars(scalars, rows - rows / 2);
      for (int row = 0; row < scalars.size(); row++) {
        ScalarLayout layout = ScalarLayout.values()[scalars.tags().get(row)];
        cells.get(row).add(cell(layout, slot(scalars, row, ScalarLayout.BYTES)));
      }
    }
    if (columns.index() != null) {
      long[] indexes = new long[rows];
      cursor.readIndexes(indexes, rows);
      for (int row = 0; row < rows; row++) {
        cells.get(row).add(Long.toString(indexes[row]));
      }
    }
    if (columns.key() != null) {
      Key[] keys = new Key[rows];
      cursor.readKeys(keys, rows);
      for (int row = 0; row < rows; row++) {
        cells.get(row).add(keys[row].toString());
      }
    }
    return cells.stream().map(row -> String.join(" ", row)).toList();
  }

  /** Like a back end's column: direct, little-endian, and holding stale bytes. */
  private static <L extends Enum<L>> EncodedColumn<L> direct(int slotBytes) {
    ByteBuffer slots = ByteBuffer.allocateDirect(BATCH * slotBytes).order(ByteOrder.LITTLE_ENDIAN);
    slots.put(0, bytes(new Random(0), slots.capacity()));
    return new EncodedColumn<>(slots, ByteBuffer.allocate(BATCH), slotBytes);
  }

  private static byte[] slot(EncodedColumn<?> column, int row, int size) {
    byte[] value = new byte[size];
    column.slots().get(row * column.slotBytes(), value);
    return value;
  }

  static String cell(Enum<?> layout, byte[] value) {
    return layout + ":" + hex(value);
  }

  static String hex(byte[] value) {
    return HexFormat.of().formatHex(value);
  }

  static byte[] bytes(Random random, int size) {
    byte[] value = new byte[size];
    random.nextBytes(value);
    return value;
  }

  static BadInput refusal(Executable reading) {
    return assertThrows(BadInputException.class, reading).problem();
  }
}
