package dev.zkspark.setup;

import static dev.zkspark.setup.SetupList.G1_LAGRANGE;
import static dev.zkspark.setup.SetupList.G1_MONOMIAL;
import static dev.zkspark.setup.SetupList.G2_MONOMIAL;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zkspark.curve.Group;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.SavedText;
import dev.zkspark.formats.Signature;
import dev.zkspark.table.BadInputException;
import java.io.ByteArrayOutputStream;
import java.util.HexFormat;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Reads one setup file. */
final class SetupParser {
  /** Room for 2^16 points in each list of G1. */
  private static final int MAX_MEBIBYTES = 16;

  private final String file;

  private SetupParser(String file) {
    this.file = file;
  }

  static TrustedSetup read(InputFile file) {
    Signature.requireText(file, "a KZG trusted setup");
    if (file.length() > MAX_MEBIBYTES << 20) {
      throw file.refusal("it is larger than " + MAX_MEBIBYTES + " MiB, which no KZG setup is");
    }
    return new SetupParser(file.name()).parse(SavedText.decode(file.read(0, (int) file.length())));
  }

  private TrustedSetup parse(String text) {
    if (text.indexOf('\0') >= 0) {
      throw refusal("it is binary or UTF-16, but a setup is text or JSON in UTF-8");
    }
    if (text.isBlank()) {
      throw refusal("the file is empty");
    }
    return text.stripLeading().startsWith("{") ? parseJson(text) : parseText(new Lines(text));
  }

  /** Two counts, the Lagrange points, the powers in G2, and then perhaps the powers in G1. */
  private TrustedSetup parseText(Lines lines) {
    int g1Points = count(lines, Group.G1);
    int g2Points = count(lines, Group.G2);
    SetupList lagrange = textList(lines, G1_LAGRANGE, Group.G1, g1Points);
    SetupList g2 = textList(lines, G2_MONOMIAL, Group.G2, g2Points);
    SetupList monomial = lines.hasNext() ? textList(lines, G1_MONOMIAL, Group.G1, g1Points) : null;
    if (lines.hasNext()) {
      throw refusal(lines.place() + ": there is more here than the file's first two lines count");
    }
    return new TrustedSetup(file, lagrange, g2, monomial);
  }

  private int count(Lines lines, Group group) {
    String place = lines.place();
    String line = lines.hasNext() ? lines.next() : "";
    if (!line.matches("[0-9]{1,9}")) {
      throw refusal(place + ": expected the number of " + group + " points, or else a JSON object");
    }
    return Integer.parseInt(line);
  }

  private SetupList textList(Lines lines, String name, Group group, int size) {
    ByteArrayOutputStream points = new ByteArrayOutputStream();
    for (int i = 0; i < size; i++) {
      if (!lines.hasNext()) {
        throw refusal("it ends after " + i + " of the " + size + " points of " + name);
      }
      String place = lines.place() + ", in " + name;
      points.writeBytes(point(lines.next(), group, place));
    }
    return new SetupList(name, group, points.toByteArray());
  }

  /** The second names are those of the specification's earlier versions. */
  private TrustedSetup parseJson(String text) {
    JsonNode root = jsonTree(text);
    SetupList lagrange = jsonList(root, G1_LAGRANGE, "setup_G1_lagrange", Group.G1);
    SetupList g2 = jsonList(root, G2_MONOMIAL, "setup_G2", Group.G2);
    if (lagrange == null || g2 == null) {
      throw refusal("the JSON has no key " + (lagrange == null ? G1_LAGRANGE : G2_MONOMIAL));
    }
    return new TrustedSetup(file, lagrange, g2, jsonList(root, G1_MONOMIAL, "setup_G1", Group.G1));
  }

  private JsonNode jsonTree(String text) {
    try {
      return new ObjectMapper()
          .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readTree(text);
    } catch (JsonProcessingException e) {
      JsonLocation at = e.getLocation();
      String place = at == null ? "" : "line " + at.getLineNr() + ": ";
      throw refusal(place + "the JSON is malformed: " + e.getOriginalMessage());
    }
  }

  private @Nullable SetupList jsonList(JsonNode root, String name, String olderName, Group group) {
    JsonNode list = root.get(root.has(name) ? name : olderName);
    if (list == null) {
      return null;
    }
    if (!list.isArray()) {
      throw refusal(name + " is no JSON array");
    }
    ByteArrayOutputStream points = new ByteArrayOutputStream();
    for (int i = 0; i < list.size(); i++) {
      points.writeBytes(point(list.get(i).asText().strip(), group, name + ", point " + i));
    }
    return new SetupList(name, group, points.toByteArray());
  }

  private byte[] point(String text, Group group, String place) {
    String digits = text.regionMatches(true, 0, "0x", 0, 2) ? text.substring(2) : text;
    if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
      throw refusal(place + ": the point is not hexadecimal");
    }
    if (digits.length() != digits(group)) {
      Group other = group == Group.G1 ? Group.G2 : Group.G1;
      throw refusal(
          "%s: a compressed point of %s has %s hex digits, not %s%s"
              .formatted(
                  place,
                  group,
                  digits(group),
                  digits.length(),
                  digits.length() == digits(other) ? "; are lists swapped, or miscounted?" : ""));
    }
    return HexFormat.of().parseHex(digits);
  }

  private static int digits(Group group) {
    return 2 * SetupList.LAYOUT.bytes(group);
  }

  private BadInputException refusal(String cause) {
    return TrustedSetup.refusal(file, cause);
  }

  /** The lines that are not blank, without the space around them. */
  private static final class Lines {
    private final Iterator<String> all;
    private String next = "";
    private int number;

    Lines(String text) {
      all = text.lines().iterator();
      next();
    }

    boolean hasNext() {
      return !next.isEmpty();
    }

    /** That of the next line. */
    String place() {
      return "line " + Math.max(1, number);
    }

    String next() {
      String line = next;
      next = "";
      while (next.isEmpty() && all.hasNext()) {
        next = all.next().strip();
        number++;
      }
      return line;
    }
  }
}
