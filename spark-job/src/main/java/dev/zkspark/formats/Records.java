package dev.zkspark.formats;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A list of points or scalars that lie end to end in a file.
 *
 * @param name the list's name in results and messages; empty for a raw file
 * @param offset of the first record, in bytes
 * @param finite whether a point at infinity is bad input
 */
public record Records(
    InputFile file, String name, long offset, long count, Encoding encoding, boolean finite)
    implements Serializable {

  /** A list that may hold any value. */
  public Records(InputFile file, String name, long offset, long count, Encoding encoding) {
    this(file, name, offset, count, encoding, false);
  }

  /** A copy of this list whose readers refuse the point at infinity. */
  Records withoutInfinity() {
    return new Records(file, name, offset, count, encoding, true);
  }

  /** The offset of the byte after the last record. */
  public long end() {
    return offsetOf(count);
  }

  /** The offset of a record. */
  public long offsetOf(long row) {
    return offset + row * encoding.bytes();
  }

  /** The list's bytes, for hashing or for copying into another file. */
  public Segment segment() {
    return file.segment(offset, end() - offset);
  }

  /** The list's first {@code rows} records. */
  public Records prefix(long rows) {
    Objects.checkFromToIndex(0, rows, count);
    return new Records(file, name, offset, rows, encoding, finite);
  }

  /** Reads one point on the calling thread, and checks that it lies in its group. */
  public Point point(long row) {
    Encoding.Points points = (Encoding.Points) encoding;
    EncodedColumn<PointLayout> column = EncodedColumn.onHeap(1, points.bytes());
    try (RowCursor cursor = slice(new RowRange(row, row + 1)).open()) {
      cursor.readPoints(column, 1);
      return PointDecoder.checked(points.group(), points.layout(), column.slots().array());
    } catch (BadRowException e) {
      throw blame(row, e.fault());
    }
  }

  /** The list as a table of one column, which has the list's name. */
  public Scan scan(JavaSparkContext spark) {
    return new RecordScan(spark, List.of(this));
  }

  /** A slice of the list. Unlike a table's slice, it may be opened any number of times. */
  public Slice slice(RowRange range) {
    Objects.checkFromToIndex(range.start(), range.end(), count);
    return new RecordCursor.Unopened(this, range);
  }

  /** The error for a record that a back end refused. {@code row} counts from the list's start. */
  public BadInputException blame(long row, Fault fault) {
    return blame(row, fault.description(), name.isEmpty() ? ListSlice.hint(fault) : null);
  }

  BadInputException blame(long row, String symptom, @Nullable String hint) {
    String list = name.isEmpty() ? "" : "in " + name + ", ";
    String cause = "%s (%sat byte %s)".formatted(symptom, list, offsetOf(row));
    return new BadInputException(new BadInput(file.name(), row, null, cause, hint));
  }
}
