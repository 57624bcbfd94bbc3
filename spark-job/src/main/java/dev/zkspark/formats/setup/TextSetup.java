package dev.zkspark.formats.setup;

import static dev.zkspark.formats.setup.SetupList.G1_LAGRANGE;
import static dev.zkspark.formats.setup.SetupList.G1_MONOMIAL;
import static dev.zkspark.formats.setup.SetupList.G2_MONOMIAL;

import dev.zkspark.curve.Group;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInputException;
import java.util.Iterator;
import java.util.regex.Matcher;

/**
 * Reads c-kzg's trusted_setup.txt: two counts, a G1 list, the powers in G2, and optionally the
 * powers in G1. Any white space separates the values.
 */
final class TextSetup {
  private final String file;
  private final Iterator<String> lines;
  private final Matcher words = HexList.WORD.matcher("");

  /** The next word, or empty at the end. */
  private String word = "";

  /** The number of the line that holds {@link #word}. */
  private int line;

  private TextSetup(String file, String text) {
    this.file = file;
    lines = text.lines().iterator();
    take();
  }

  static TrustedSetup read(String file, String text) {
    return new TextSetup(file, text).read();
  }

  private TrustedSetup read() {
    int g1Points = count(Blobs.CURVE.g1());
    int g2Points = count(Blobs.CURVE.g2());
    SetupList first = list(G1_LAGRANGE, Blobs.CURVE.g1(), g1Points);
    SetupList g2 = list(G2_MONOMIAL, Blobs.CURVE.g2(), g2Points);
    if (word.isEmpty()) {
      return TrustedSetup.ofEitherBasis(file, first, g2);
    }
    SetupList monomial = list(G1_MONOMIAL, Blobs.CURVE.g1(), g1Points);
    if (!word.isEmpty()) {
      throw refusal("line " + line + ": there is more here than the file's two counts call for");
    }
    return new TrustedSetup(file, first, g2, monomial);
  }

  private int count(Group group) {
    if (!word.matches("[0-9]{1,9}")) {
      throw refusal(
          "line %s: expected the number of %s points, or else a JSON object"
              .formatted(line, group));
    }
    return Integer.parseInt(take());
  }

  private SetupList list(String name, Group group, int size) {
    HexList points = new HexList(file, name, group);
    if (size > 2 && points.hasLengthOf(word, size)) {
      points.addAll(take());
    }
    while (points.size() < size) {
      if (word.isEmpty()) {
        throw refusal("it ends after " + points.size() + " of the " + size + " points of " + name);
      }
      String place = "line " + line + ", in " + name;
      points.add(take(), place);
    }
    return points.toList();
  }

  private String take() {
    String taken = word;
    boolean found = words.find();
    while (!found && lines.hasNext()) {
      line++;
      found = words.reset(lines.next()).find();
    }
    word = found ? words.group() : "";
    return taken;
  }

  private BadInputException refusal(String cause) {
    return TrustedSetup.refusal(file, cause);
  }
}
