package dev.zkspark.formats.setup;

import dev.zkspark.curve.Group;
import dev.zkspark.protocol.Blobs;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.regex.Pattern;

/** Builds one {@link SetupList} from points in hex. */
final class HexList {
  /** A word: a run without white space. No-break spaces, as in web pages, count as space. */
  static final Pattern WORD = Pattern.compile("[^\\p{javaWhitespace}\\p{IsWhite_Space}]+");

  private final String file;
  private final String name;
  private final Group group;
  private final ByteArrayOutputStream points = new ByteArrayOutputStream();

  HexList(String file, String name, Group group) {
    this.file = file;
    this.name = name;
    this.group = group;
  }

  /**
   * Appends one point.
   *
   * @param place where the point is, for messages
   */
  void add(String word, String place) {
    String digits = withoutPrefix(word);
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw TrustedSetup.refusal(file, place + ": the point is not hexadecimal");
    }
    if (digits.length() != digits(group)) {
      Group other = group == Blobs.CURVE.g1() ? Blobs.CURVE.g2() : Blobs.CURVE.g1();
      throw TrustedSetup.refusal(
          file,
          "%s: a compressed point of %s has %s hex digits, not %s%s"
              .formatted(
                  place,
                  group,
                  digits(group),
                  digits.length(),
                  digits.length() == digits(other) ? "; are lists swapped, or miscounted?" : ""));
    }
    points.writeBytes(HexFormat.of().parseHex(digits));
  }

  /** Appends points that lie end to end. */
  void addAll(String word) {
    String digits = withoutPrefix(word);
    for (int at = 0; at < digits.length(); at += digits(group)) {
      add(digits.substring(at, Math.min(at + digits(group), digits.length())), nextPlace());
    }
  }

  /** Whether {@code word} is as long as {@code count} points end to end. */
  boolean hasLengthOf(String word, int count) {
    return withoutPrefix(word).length() == (long) count * digits(group);
  }

  /** Names the next point by its list and number. */
  String nextPlace() {
    return name + ", point " + size();
  }

  int size() {
    return points.size() / SetupList.LAYOUT.bytes(group);
  }

  SetupList toList() {
    return new SetupList(name, group, points.toByteArray());
  }

  private static String withoutPrefix(String word) {
    return word.regionMatches(true, 0, "0x", 0, 2) ? word.substring(2) : word;
  }

  private static int digits(Group group) {
    return 2 * SetupList.LAYOUT.bytes(group);
  }
}
