package dev.zkspark.formats;

import java.util.List;
import java.util.Map;
import java.util.OptionalLong;

/** Reads a file of bare fixed-size records, whose encoding the user gives. */
public final class Raw {
  private Raw() {}

  /**
   * Locates the records, and refuses a file whose length does not fit them.
   *
   * @param offset of the first record, in bytes. If absent, a file of a known format is refused,
   *     since its header would pass for scalars.
   * @param count the number of records. If absent, they must fill the rest of the file.
   */
  public static Contents read(
      InputFile file, Encoding encoding, OptionalLong offset, OptionalLong count) {
    if (offset.isEmpty()) {
      Signature.refuseOthers(file, "bare records (with --offset, any file is read as such)");
    }
    long start = offset.orElse(0);
    if (start > file.length()) {
      throw file.refusal("--offset %s lies beyond its %s bytes".formatted(start, file.length()));
    }
    long bytes = file.length() - start;
    long whole = bytes / encoding.bytes();
    if (count.isPresent() ? count.getAsLong() > whole : bytes % encoding.bytes() != 0) {
      throw file.refusal(
          "the file is truncated, or its records are others: from byte %s it has %s of %s bytes, %s"
              .formatted(
                  start,
                  whole,
                  encoding.bytes(),
                  count.isPresent()
                      ? "not " + count.getAsLong()
                      : "and " + bytes % encoding.bytes() + " bytes more"),
          "check --curve, --group, --point-encoding, --compressed, --offset and --count");
    }
    Records records = new Records(file, "", start, count.orElse(whole), encoding);
    return new Contents(encoding.kind().curve(), Map.of(), List.of(), List.of(records));
  }
}
