package dev.zkspark.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.formats.InputFile;
import dev.zkspark.polynomial.Powers;
import dev.zkspark.table.BadInput;
import dev.zkspark.table.BadInputException;
import java.io.Serializable;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lists of a KZG setup. Nothing is known of their points until {@link #check}.
 *
 * @param file how messages name it
 * @param g1Lagrange in natural order, on the roots of 7; its length is a power of two
 * @param g1Monomial of the same length, or null for the older file, which lacks it
 */
public record TrustedSetup(
    String file, SetupList g1Lagrange, SetupList g2Monomial, @Nullable SetupList g1Monomial)
    implements Serializable {
  static final int ETHEREUM_G1_POINTS = 4096;
  static final int ETHEREUM_G2_POINTS = 65;

  /** Refuses lists whose lengths no setup has. */
  public TrustedSetup {
    int size = g1Lagrange.size();
    if (size < 2 || Integer.bitCount(size) != 1) {
      throw refusal(file, has(g1Lagrange) + ", but needs a power of two, from 2 up");
    }
    if (g2Monomial.size() < 2) {
      throw refusal(file, has(g2Monomial) + ", but needs 2 or more");
    }
    if (g1Monomial != null && g1Monomial.size() != size) {
      throw refusal(file, has(g1Monomial) + ", but " + has(g1Lagrange));
    }
  }

  /**
   * Reads c-kzg's text form or the consensus specification's JSON form.
   *
   * @throws BadInputException if the file is neither
   */
  public static TrustedSetup read(InputFile file) {
    return SetupParser.read(file);
  }

  /** The lists that it has, in the order of the text form. */
  public List<SetupList> lists() {
    return g1Monomial == null
        ? List.of(g1Lagrange, g2Monomial)
        : List.of(g1Lagrange, g2Monomial, g1Monomial);
  }

  /**
   * This setup, if it has the size that blobs need.
   *
   * @throws BadInputException if not
   */
  public TrustedSetup requireBlobSize() {
    if (g1Lagrange.size() != ETHEREUM_G1_POINTS) {
      throw refusal(file, has(g1Lagrange) + ", but blobs need " + ETHEREUM_G1_POINTS);
    }
    return this;
  }

  /**
   * Checks every point, and that all lists come from one tau. It opens sessions of its own.
   *
   * @return tau^i G1, as many as there are Lagrange points
   * @throws BadInputException naming the list at fault
   */
  public Powers check(Backend backend) {
    return SetupCheck.run(this, backend);
  }

  /** The text form, as c-kzg reads it. */
  public String toText() {
    StringJoiner text = new StringJoiner("\n", "", "\n");
    Stream.of(g1Lagrange, g2Monomial).forEach(list -> text.add(Integer.toString(list.size())));
    for (SetupList list : lists()) {
      IntStream.range(0, list.size())
          .forEach(i -> text.add(HexFormat.of().formatHex(list.point(i))));
    }
    return text.toString();
  }

  static BadInputException refusal(String file, String cause) {
    return new BadInputException(BadInput.inFile(file, cause));
  }

  private static String has(SetupList list) {
    return list.name() + " has " + list.size() + " points";
  }
}
