package dev.zkspark.formats;

import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.Storage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * Reads files of one blob each: its bytes in a .bin file, or their hex digits in a .txt file. Under
 * any other name, the content tells which.
 */
public final class BlobFile {
  private static final String BINARY = ".bin";
  private static final String TEXT = ".txt";

  /** The size limit for hex text, with ample room for white space after every pair of digits. */
  private static final int MOST_TEXT_BYTES = 8 * Blobs.BYTES;

  private final Storage storage;
  private final ByteBuffer buffer = ByteBuffer.allocate(MOST_TEXT_BYTES + 1);

  public BlobFile(Storage storage) {
    this.storage = storage;
  }

  public static boolean isNamed(String name) {
    return hasExtension(name, BINARY) || hasExtension(name, TEXT);
  }

  /** The blob, in a buffer that is valid until the next call. Its scalars are not checked. */
  public ByteBuffer read(String file) {
    ByteBuffer content = load(file);
    if (content.remaining() > MOST_TEXT_BYTES) {
      throw refusal(file, "the file is far too large for one blob");
    }
    if (!hasExtension(file, BINARY)) {
      String digits = digits(content.duplicate());
      if (digits.chars().allMatch(HexFormat::isHexDigit)) {
        return ByteBuffer.wrap(parse(file, digits));
      }
      if (hasExtension(file, TEXT)) {
        throw refusal(
            file, "the file is not hex text in UTF-8, as a .txt file among blobs must be");
      }
    }
    if (content.remaining() != Blobs.BYTES) {
      throw refusal(
          file, "the file has " + content.remaining() + " bytes, but a blob has " + Blobs.BYTES);
    }
    return content;
  }

  private ByteBuffer load(String file) {
    buffer.clear();
    try (FileInput input = storage.open(file)) {
      int size = 0;
      while (size >= 0 && buffer.hasRemaining()) {
        size = input.read(buffer, buffer.position());
      }
      return buffer.flip();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The text without white space, and without 0x. */
  private static String digits(ByteBuffer content) {
    String word = StringUtils.deleteWhitespace(SavedText.decode(content));
    return word.regionMatches(true, 0, "0x", 0, 2) ? word.substring(2) : word;
  }

  private static byte[] parse(String file, String digits) {
    if (digits.length() != 2 * Blobs.BYTES) {
      throw refusal(
          file,
          "the file has " + digits.length() + " hex digits, but a blob has " + 2 * Blobs.BYTES);
    }
    return HexFormat.of().parseHex(digits);
  }

  private static boolean hasExtension(String name, String extension) {
    return name.toLowerCase(Locale.ROOT).endsWith(extension);
  }

  private static BadInputException refusal(String file, String cause) {
    return new BadInputException(BadInput.inFile(file, cause));
  }
}
