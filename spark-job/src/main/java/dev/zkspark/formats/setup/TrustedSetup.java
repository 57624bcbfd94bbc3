package dev.zkspark.formats.setup;

import dev.zkspark.compute.Backend;
import dev.zkspark.curve.Point;
import dev.zkspark.formats.InputFile;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.Powers;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lists of a KZG setup. Their points are unchecked until {@link #check} has run.
 *
 * @param file the file's name in messages
 * @param g1Lagrange the Lagrange points in natural order, over the powers of 7^((r-1)/n); null if
 *     the file has only the powers of tau
 * @param g1Monomial the n powers of tau in G1, n a power of two; null if the file lacks them
 */
public record TrustedSetup(
    String file,
    @Nullable SetupList g1Lagrange,
    SetupList g2Monomial,
    @Nullable SetupList g1Monomial)
    implements Serializable {
  static final int ETHEREUM_G1_POINTS = 4096;
  static final int ETHEREUM_G2_POINTS = 65;

  /** Refuses lists whose lengths no setup has. */
  public TrustedSetup {
    SetupList g1 = g1Lagrange == null ? Objects.requireNonNull(g1Monomial) : g1Lagrange;
    int size = g1.size();
    if (size < 2 || Integer.bitCount(size) != 1) {
      throw refusal(file, has(g1) + ", but needs a power of two, from 2 up");
    }
    if (g2Monomial.size() < 2) {
      throw refusal(file, has(g2Monomial) + ", but needs 2 or more");
    }
    if (g1Monomial != null && g1Monomial.size() != size) {
      throw refusal(file, has(g1Monomial) + ", but " + has(g1));
    }
  }

  /**
   * Guesses whether a file's only G1 list holds powers of tau or Lagrange points. The powers start
   * with the generator, as the Lagrange points do only if tau is 1. {@link #check} tests the guess.
   */
  static TrustedSetup ofEitherBasis(String file, SetupList g1, SetupList g2) {
    return g1.size() > 0
            && Arrays.equals(g1.point(0), Point.generator(Blobs.CURVE.g1()).toCompressed())
        ? new TrustedSetup(file, null, g2, g1.named(SetupList.G1_MONOMIAL))
        : new TrustedSetup(file, g1.named(SetupList.G1_LAGRANGE), g2, null);
  }

  /**
   * Reads c-kzg's text, or the JSON of the specification, of kzg-wasm or of the KZG ceremony.
   *
   * @throws BadInputException if the file is none of these
   */
  public static TrustedSetup read(InputFile file) {
    return SetupParser.read(file);
  }

  /** The Lagrange points, or else the powers in G1. */
  public SetupList g1() {
    return g1Lagrange == null ? Objects.requireNonNull(g1Monomial) : g1Lagrange;
  }

  /** The lists that are present, in the order of c-kzg's text format. */
  public List<SetupList> lists() {
    return g1Lagrange == null || g1Monomial == null
        ? List.of(g1(), g2Monomial)
        : List.of(g1Lagrange, g2Monomial, g1Monomial);
  }

  /**
   * This setup, if it has the size that blobs need.
   *
   * @throws BadInputException if it has another size
   */
  public TrustedSetup requireBlobSize() {
    if (g1().size() != ETHEREUM_G1_POINTS) {
      throw refusal(file, has(g1()) + ", but blobs need " + ETHEREUM_G1_POINTS);
    }
    return this;
  }

  /**
   * Checks every point, and that all lists come from one tau. Opens its own sessions.
   *
   * @return tau^i G1, for each i below the length of a G1 list
   * @throws BadInputException naming the list at fault
   */
  public Powers check(Backend backend) {
    return SetupCheck.run(this, backend);
  }

  /** The text form, as c-kzg reads it. */
  public String toText() {
    StringJoiner text = new StringJoiner("\n", "", "\n");
    Stream.of(g1(), g2Monomial).forEach(list -> text.add(Integer.toString(list.size())));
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
