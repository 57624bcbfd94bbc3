package dev.zkspark.formats;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.storage.output.Segment;
import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * The section of a .ptau or .zkey file that records its contributions, oldest first.
 *
 * @param start how many bytes come before the number of contributions
 * @param <T> a contribution's record
 */
public record History<T extends History.Entry>(
    InputFile file, Container.Section section, int start, List<T> records) {
  /** Room for over 5,000 contributions, which the driver holds all at once. */
  private static final int MOST_BYTES = 1 << 24;

  /** What the records of both kinds of file have. */
  public interface Entry {
    /** The contribution's name, and its beacon if it is one. */
    Label label();

    /** The hash by which its contributor knows it. */
    byte[] hash();
  }

  static <T extends Entry> History<T> read(
      Container container, int id, int start, Curve curve, Function<ContributionReader, T> record) {
    InputFile file = container.file();
    Container.Section section = container.section(id);
    if (section.length() > MOST_BYTES) {
      throw file.refusal("its contributions take more than the limit of 16 MiB");
    }
    ByteBuffer bytes =
        file.read(section.offset(), (int) section.length()).order(ByteOrder.LITTLE_ENDIAN);
    List<T> records = new ArrayList<>();
    try {
      long count = Integer.toUnsignedLong(bytes.get(new byte[start]).getInt());
      while (records.size() < count) {
        records.add(record.apply(new ContributionReader(file, curve, records.size() + 1, bytes)));
      }
    } catch (BufferUnderflowException e) {
      throw file.refusal(
          "the file is damaged: contribution %s is cut short".formatted(records.size() + 1));
    }
    container.requireEnd(section, section.offset() + bytes.position());
    return new History<>(file, section, start, List.copyOf(records));
  }

  /** The section, from its header on, with one more record. The others keep their bytes. */
  List<Segment> plus(List<Point> points, List<byte[]> hashes, Label label) {
    ByteArrayOutputStream record = new ByteArrayOutputStream();
    points.forEach(point -> record.writeBytes(PointEncoder.encode(point, PointLayout.MONTGOMERY)));
    hashes.forEach(record::writeBytes);
    record.writeBytes(label.bytes());
    ByteBuffer count = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    long first = (long) start + Integer.BYTES;
    return List.of(
        Container.sectionHeader(section.id(), section.length() + record.size()),
        file.segment(section.offset(), start),
        new Segment.Literal(count.putInt(records.size() + 1).array()),
        file.segment(section.offset() + first, section.length() - first),
        new Segment.Literal(record.toByteArray()));
  }
}
