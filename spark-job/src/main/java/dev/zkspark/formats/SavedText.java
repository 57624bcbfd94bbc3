package dev.zkspark.formats;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Text as users save it: UTF-8, perhaps after a byte-order mark. */
public final class SavedText {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  private SavedText() {}

  /** A whole file, without the mark. */
  public static String decode(ByteBuffer content) {
    String text = StandardCharsets.UTF_8.decode(content).toString();
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }
}
