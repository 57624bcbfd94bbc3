package dev.zkspark.table.values;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Values;
import dev.zkspark.table.Columns;
import dev.zkspark.table.PointEncoding;
import dev.zkspark.table.files.TableFormat;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Copies points to a staging column, each in the layout that its length implies. The back end
 * checks the rest.
 */
public final class PointStager {
  private final Columns.Points wanted;
  private final Text text = new Text();

  public PointStager(Columns.Points wanted) {
    this.wanted = wanted;
  }

  public void decode(
      StoredColumn stored, Values values, int count, EncodedColumn<PointLayout> target) {
    PointEncoding encoding =
        stored.ours() ? PointEncoding.standard(wanted.group().curve()) : wanted.encoding();
    ParquetColumn column = stored.column();
    boolean binary = column.kind() == ParquetColumn.Kind.BINARY;
    ByteBuffer slots = target.slots();
    int stride = target.slotBytes();
    int at = target.size() * stride;

    PointLayout layout = layout(encoding, wanted.group(), column.width());
    if (binary && layout != null) {
      values.copyNext(slots, at, stride, count);
      target.added(layout, count);
      return;
    }
    int size = -1;
    int alike = 0;
    for (int i = 0; i < count; i++, at += stride) {
      values.next();
      boolean raw = isRaw(encoding, column, values);
      if (raw && values.length() == size) {
        values.copyTo(slots, at);
        alike++;
        continue;
      }
      if (layout != null) {
        target.added(layout, alike);
      }
      layout = raw ? layout(encoding, wanted.group(), values.length()) : null;
      if (layout == null) {
        text.load(values);
        layout =
            stageHex(encoding, () -> RawBytes.holds(column, values), values.length(), slots, at);
      } else {
        values.copyTo(slots, at);
      }
      size = layout.bytes(wanted.group());
      alike = 1;
    }
    if (layout != null) {
      target.added(layout, alike);
    }
  }

  /** Stages the hex text in part of {@code line}. */
  public void decode(byte[] line, int from, int to, EncodedColumn<PointLayout> target) {
    text.load(line, from, to);
    int at = target.size() * target.slotBytes();
    target.added(stageHex(wanted.encoding(), () -> false, to - from, target.slots(), at), 1);
  }

  /** Whether the value is raw bytes. To save a pass, text is scanned only at a point's length. */
  private boolean isRaw(PointEncoding encoding, ParquetColumn column, Values values) {
    if (column.kind() == ParquetColumn.Kind.BINARY) {
      return !looksLikeHex(encoding, values);
    }
    return layout(encoding, wanted.group(), values.length()) != null
        && RawBytes.holds(column, values);
  }

  /**
   * A compressed point's hex has the length of an uncompressed point, and some writers store text
   * as plain binary. Bytes that are all hex digits are practically never a point of the curve.
   */
  private boolean looksLikeHex(PointEncoding encoding, Values values) {
    if (!encoding.compresses()
        || values.length() != 2 * wanted.group().coordinateBytes()
        || !HexFormat.isHexDigit(values.byteAt(0))
        || !HexFormat.isHexDigit(values.byteAt(1))) {
      return false;
    }
    text.load(values);
    return text.isHex();
  }

  private PointLayout stageHex(
      PointEncoding encoding, BooleanSupplier raw, int length, ByteBuffer slots, int at) {
    text.dropHexPrefix();
    if (!text.isHex()) {
      throw raw.getAsBoolean()
          ? wrongLength(encoding, length, length + " bytes")
          : new BadValueException("the point is not hex text", null);
    }
    int size = text.length() % 2 == 0 ? text.length() / 2 : 0;
    PointLayout layout = layout(encoding, wanted.group(), size);
    if (layout == null) {
      throw wrongLength(encoding, size, text.length() + " hex digits");
    }
    text.putHex(slots, at, size);
    return layout;
  }

  private static @Nullable PointLayout layout(PointEncoding encoding, Group group, int size) {
    List<PointLayout> layouts = encoding.layouts();
    for (int i = 0; i < layouts.size(); i++) {
      if (layouts.get(i).bytes(group) == size) {
        return layouts.get(i);
      }
    }
    return null;
  }

  private BadValueException wrongLength(PointEncoding encoding, int size, String found) {
    String sizes =
        encoding.layouts().stream()
            .map(layout -> Integer.toString(layout.bytes(wanted.group())))
            .collect(Collectors.joining(" or "));
    Group group = wanted.group();
    String cause =
        "the point has %s, but a %s point of %s in the %s encoding has %s bytes"
            .formatted(found, TableFormat.name(group), group.curve(), encoding, sizes);
    List<String> fits = optionsThatFit(encoding, size);
    return new BadValueException(
        cause, fits.isEmpty() ? null : "that length fits " + String.join(" or ", fits));
  }

  /** Each option that, changed alone, would give points of {@code size} bytes. */
  private List<String> optionsThatFit(PointEncoding encoding, int size) {
    Group group = wanted.group();
    List<String> fits = new ArrayList<>();
    for (Group other : Group.values()) {
      PointEncoding there =
          encoding.serves(other.curve()) ? encoding : PointEncoding.standard(other.curve());
      if (layout(there, other, size) == null) {
        continue;
      }
      if (other.curve() == group.curve()) {
        fits.add("--group " + TableFormat.name(other));
      } else if (other.degree() == group.degree()) {
        fits.add("--curve " + other.curve());
      }
    }
    for (PointEncoding other : PointEncoding.values()) {
      if (other.serves(group.curve()) && layout(other, group, size) != null) {
        fits.add("--point-encoding " + other);
      }
    }
    return fits;
  }
}
