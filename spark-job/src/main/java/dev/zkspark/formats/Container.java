package dev.zkspark.formats;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Segment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.ArrayUtils;

/**
 * The container format of snarkjs's binary files: a magic word, a version, and numbered sections.
 *
 * <p>A section that overruns the file means truncation or a damaged length. Only each format's
 * reader knows the right length, so it calls {@link #requireWhole} once it has read the header.
 *
 * @param sections in the file's order, as far as the file goes; the last one may overrun it
 * @param claimed how many sections the file says that it has
 */
public record Container(InputFile file, List<Section> sections, long claimed) {

  /** The size of the file's header, and also of a section's. */
  private static final int HEADER_BYTES = 12;

  /**
   * A bound on the number of sections and on their ids, far above any format's. A damaged count
   * must not keep the driver reading.
   */
  private static final int MAX_SECTIONS = 256;

  /** How many bytes {@link Fields} fetches: enough for the numbers that start any section. */
  private static final int FIELDS_BYTES = 256;

  /** Where a section's body lies, in bytes. */
  public record Section(int id, long offset, long length) {
    /** Whether the body lies within the file. The length is unsigned. */
    boolean fits(InputFile file) {
      return Long.compareUnsigned(length, file.length() - offset) <= 0;
    }
  }

  /** How every snarkjs file holds the points of {@code group}. */
  static Encoding points(Group group) {
    return new Encoding.Points(group, PointLayout.MONTGOMERY);
  }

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
    while (sections.size() < count && offset + HEADER_BYTES <= file.length()) {
      ByteBuffer frame = file.read(offset, HEADER_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      Section section = new Section(frame.getInt(), offset + HEADER_BYTES, frame.getLong());
      if (!section.fits(file) && (section.id() < 1 || section.id() > MAX_SECTIONS)) {
        String before =
            sections.isEmpty() ? "its header" : "section " + sections.get(sections.size() - 1).id();
        throw file.refusal(
            "the file is damaged: %s ends at byte %s, but no section's header follows"
                .formatted(before, offset));
      }
      sections.add(section);
      offset = section.fits(file) ? section.offset() + section.length() : file.length();
    }
    return new Container(file, List.copyOf(sections), count);
  }

  /**
   * Refuses a file whose sections are not all there, as damaged or else as truncated.
   *
   * @param mostSections how many sections the format has
   * @param lengths each section's expected length, or its stated length if that is unknown
   */
  void requireWhole(int mostSections, ToLongFunction<Section> lengths) {
    Section last = sections.get(sections.size() - 1);
    if (!endsEarly() && last.offset() + last.length() == file.length()) {
      return;
    }
    // Bytes after the last section are ignored, unless they show that its length is too small.
    for (Section section : endsEarly() ? sections : List.of(last)) {
      requireEnd(section, section.offset() + lengths.applyAsLong(section));
    }
    if (!endsEarly()) {
      return;
    }
    if (!last.fits(file)) {
      file.requireLength(last.length() < 0 ? last.length() : last.offset() + last.length());
    }
    throw file.refusal(
        claimed > mostSections
            ? "the file is damaged: it claims " + claimed + " sections"
            : "the file is truncated: it ends after %s of its %s sections"
                .formatted(sections.size(), claimed));
  }

  /**
   * Measures a section by walking its contributions; gives the stated length if the file ends.
   *
   * @param before the bytes before the count of contributions
   * @param fixed the bytes of each contribution before the length of its parameters
   */
  long contributionsLength(Section section, int before, int fixed) {
    long end = section.offset() + before + Integer.BYTES;
    for (long left = countBefore(end); left > 0 && end <= file.length(); left--) {
      end += fixed + Integer.BYTES;
      end += countBefore(end);
    }
    return end <= file.length() ? end - section.offset() : section.length();
  }

  /** The 32-bit number that ends at {@code end}, or 0 if the file ends first. */
  long countBefore(long end) {
    if (end > file.length()) {
      return 0;
    }
    ByteBuffer bytes = file.read(end - Integer.BYTES, Integer.BYTES);
    return Integer.toUnsignedLong(bytes.order(ByteOrder.LITTLE_ENDIAN).getInt());
  }

  private boolean endsEarly() {
    return sections.size() < claimed || sections.stream().anyMatch(section -> !section.fits(file));
  }

  /** Without the header section, truncation cannot be told from a damaged section length. */
  private BadInputException headerMissing() {
    return file.refusal(
        "the file is truncated, or a section's length is damaged: its %s bytes end before its header"
            .formatted(file.length()));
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
    return find(id)
        .orElseThrow(
            () ->
                endsEarly()
                    ? headerMissing()
                    : file.refusal("the file is damaged: it lacks section " + id));
  }

  /** A section as a list of records. Refuses it unless it holds exactly {@code count}. */
  public Records records(int id, String name, long count, Encoding encoding) {
    Section section = section(id);
    requireEnd(section, section.offset() + count * encoding.bytes());
    return new Records(file, name, section.offset(), count, encoding);
  }

  void requireEnd(Section section, long end) {
    if (section.offset() + section.length() != end) {
      throw file.refusal(
          "the file is damaged: section %s has %s bytes by its own header, but should have %s"
              .formatted(
                  section.id(), Long.toUnsignedString(section.length()), end - section.offset()));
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
      long present = section.fits(file) ? section.length() : file.length() - section.offset();
      int size = (int) Math.min(FIELDS_BYTES, present);
      this.bytes = file.read(section.offset(), size).order(ByteOrder.LITTLE_ENDIAN);
    }

    long count() {
      requireMore(Integer.BYTES);
      return Integer.toUnsignedLong(bytes.getInt());
    }

    /** Reads a prime field's size and modulus. */
    BigInteger prime() {
      long size = count();
      requireMore(size);
      byte[] number = new byte[(int) size];
      bytes.get(number);
      ArrayUtils.reverse(number);
      return new BigInteger(1, number);
    }

    /** The file offset of the next unread byte. */
    long offset() {
      return section.offset() + bytes.position();
    }

    private void requireMore(long size) {
      if (size > bytes.remaining()) {
        throw section.fits(file)
            ? file.refusal("the file is damaged: section " + section.id() + " is too short")
            : headerMissing();
      }
    }
  }
}
