package dev.zkspark.formats.sidecars;

import dev.zkspark.formats.SavedText;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.FileVersion;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.UnreadableException;
import dev.zkspark.storage.output.Concatenation;
import dev.zkspark.storage.output.Segment;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of one file, and holds only one at a time. The content tells the file's kind,
 * since archivers' names have no extension.
 */
public final class SidecarFile implements AutoCloseable {
  /** What base/blob-archiver keeps beside its blocks. */
  private static final Set<String> BOOKKEEPING = Set.of("lockfile", "backfill_processes");

  /** Holds the offsets of 128 columns, and the start of the first. */
  private static final int HEAD_BYTES = 1 << 12;

  private static final Set<String> UTF_16_MARKS = Set.of("fffe", "feff");

  private static final Pattern SSZ_NAME = Pattern.compile("(?i)\\.ssz(\\.gz)?$");

  private static final Pattern HEX = Pattern.compile("(0[xX])?\\p{XDigit}[\\p{XDigit}\\s]*");

  private final FileVersion file;
  private final Segment whole;
  private final Concatenation stored;
  private @Nullable Unpacked content;
  private @Nullable SidecarSource source;

  /** Nothing is opened until it is read. */
  public SidecarFile(Storage storage, FileVersion file) {
    this.file = file;
    this.whole = new Segment.Stored(storage, file.name(), file, 0, file.length());
    this.stored = new Concatenation(List.of(whole));
  }

  /** Whether the file at this path in a tree should be read. */
  public static boolean isNamed(String path) {
    return !BOOKKEEPING.contains(path.substring(path.lastIndexOf('/') + 1));
  }

  /**
   * The next entry, or null at the end. Only then is the whole file known to be sound.
   *
   * @throws BadInputException if the file is malformed, too large, or has changed
   */
  public @Nullable Sidecar next() {
    try {
      if (source == null) {
        source = open();
      }
      return source.next();
    } catch (UnreadableException e) {
      throw refusal(e.reason());
    } catch (EOFException e) {
      throw refusal("its gzip data ends too soon");
    } catch (IOException e) {
      throw refusal("its gzip data is damaged: " + e.getMessage());
    }
  }

  private SidecarSource open() throws IOException {
    Unpacked.requireWithinLimit(file.length(), "has");
    content = new Unpacked(stored);
    byte[] head = content.peek(HEAD_BYTES);
    String start = SavedText.decode(ByteBuffer.wrap(head)).stripLeading();
    // SSZ may start with a bracket too, but it has control characters.
    boolean text = start.chars().allMatch(letter -> letter >= '\t');
    if (text && (start.startsWith("{") || start.startsWith("["))) {
      return new JsonSidecars(content);
    }
    if (UTF_16_MARKS.contains(HexFormat.of().formatHex(head, 0, Math.min(2, head.length)))) {
      throw new UnreadableException("it is text in UTF-16, but JSON must be in UTF-8");
    }
    int length = (int) (content.isGzipped() ? unpackedLength() : file.length());
    if (length == 0 && !SSZ_NAME.matcher(file.name()).find()) {
      throw new UnreadableException(
          "it is empty, as after a failed download; if it is the SSZ of a block without blobs, end its name with .ssz");
    }
    if (HEX.matcher(start).matches()) {
      throw new UnreadableException("it is bare hex text; import a blob in hex as blobs");
    }
    // A blob can hold text.
    if (text && length % Blobs.BYTES != 0) {
      throw new UnreadableException("it is text, but does not start with { or [ as JSON would");
    }
    return new SszSidecars(content, head, length);
  }

  /** Gzip's trailer cannot serve: it tells only the last member's length. */
  private long unpackedLength() throws IOException {
    try (Concatenation again = new Concatenation(List.of(whole));
        Unpacked all = new Unpacked(again)) {
      return all.transferTo(OutputStream.nullOutputStream());
    }
  }

  private BadInputException refusal(String cause) {
    return new BadInputException(BadInput.inFile(file.name(), cause));
  }

  @Override
  public void close() {
    try (stored) {
      if (content != null) {
        content.close();
      }
    }
  }
}
