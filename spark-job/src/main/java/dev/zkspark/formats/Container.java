package dev.zkspark.formats;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.table.output.Segment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The frame of snarkjs's binary files: a magic word, a version, and numbered sections.
 *
 * @param sections in the file's order, each known to lie within it
 */
public record Container(InputFile file, List<Section> sections) {
  static final Encoding G1 = new Encoding.Points(Group.G1, PointLayout.MONTGOMERY);
  static final Encoding G2 = new Encoding.Points(Group.G2, PointLayout.MONTGOMERY);

  /** The size of the file's header, and also of a section's. */
  private static final int HEADER_BYTES = 12;

  /** Far more than any format has. A damaged count must not keep the driver reading. */
  private static final int MAX_SECTIONS = 256;

  /** Enough for the numbers at the start of any section. */
  private static final int FIELDS_BYTES = 256;

  /** Where a section's body lies, in bytes. */
  public record Section(int id, long offset, long length) {}

  static Container read(InputFile file, Signature kind, int latestVersion) {
    kind.require(file);
    ByteBuffer header = file.read(0, HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    long version = Integer.toUnsignedLong(header.getInt(4));
    long count = Integer.toUnsignedLong(header.getInt(8));
    if (version > latestVersion) {
      throw file.refusal(
          "the file has version " + version + ", but the latest known is " + latestVersion);
    }
    if (count > MAX_SECTIONS) {
      throw file.refusal("the file is damaged: it claims " + count + " sections");
    }
    List<Section> sections = new ArrayList<>();
    long offset = HEADER_BYTES;
    while (sections.size() < count) {
      ByteBuffer frame = file.read(offset, HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      Section section = new Section(frame.getInt(), offset + HEADER_BYTES, frame.getLong());
      offset = section.length() < 0 ? section.length() : section.offset() + section.length();
      file.requireLength(offset);
      sections.add(section);
    }
    return new Container(file, List.copyOf(sections));
  }

  /** The bytes with which a file starts. */
  public static Segment fileHeader(String magic, int version, int sections) {
    byte[] word = magic.getBytes(StandardCharsets.US_ASCII);
    return new Segment.Literal(newHeader().put(word).putInt(version).putInt(sections).array());
  }

  /** The bytes before a section's body. */
  public static Segment sectionHeader(int id, long length) {
    return new Segment.Literal(newHeader().putInt(id).putLong(length).array());
  }

  /** The section with this id, if there is one. */
  public Optional<Section> find(int id) {
    List<Section> found = sections.stream().filter(section -> section.id() == id).toList();
    if (found.size() > 1) {
      throw file.refusal("the file is damaged: it has section " + id + " more than once");
    }
    return found.stream().findFirst();
  }

  /** The section with this id, which the file must have. */
  public Section section(int id) {
    return find(id).orElseThrow(() -> file.refusal("the file is damaged: it lacks section " + id));
  }

  /** A whole section as a list, which must be as long as the header has said. */
  public Records records(int id, String name, long count, Encoding encoding) {
    Section section = section(id);
    requireEnd(section, section.offset() + count * encoding.bytes());
    return new Records(file, name, section.offset(), count, encoding);
  }

  void requireEnd(Section section, long end) {
    if (section.offset() + section.length() != end) {
      throw file.refusal(
          "the file is damaged: section %s has %s bytes, but its header calls for %s"
              .formatted(section.id(), section.length(), end - section.offset()));
    }
  }

  Fields fields(int id) {
    return new Fields(section(id));
  }

  private static ByteBuffer newHeader() {
    return ByteBuffer.allocate(HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Reads the numbers at the start of a section, in turn. */
  final class Fields {
    private final Section section;
    private final ByteBuffer bytes;

    private Fields(Section section) {
      this.section = section;
      int size = (int) Math.min(FIELDS_BYTES, section.length());
      this.bytes = file.read(section.offset(), size).order(ByteOrder.LITTLE_ENDIAN);
    }

    long count() {
      requireMore(Integer.BYTES);
      return Integer.toUnsignedLong(bytes.getInt());
    }

    /** Passes a field's size and modulus, which must be those of {@code expected}. */
    void require(Modulus expected) {
      long size = count();
      requireMore(size);
      byte[] littleEndian = new byte[(int) size];
      bytes.get(littleEndian);
      expected.require(file, littleEndian);
    }

    /** The offset in the file of what follows. */
    long offset() {
      return section.offset() + bytes.position();
    }

    private void requireMore(long size) {
      if (size > bytes.remaining()) {
        throw file.refusal("the file is damaged: section " + section.id() + " is too short");
      }
    }
  }
}
