package dev.zkspark.table;

import dev.zkspark.curve.Curve;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a job's curve so far. The user and each input may name one, and all who do must
 * agree.
 *
 * @param named null while nobody has named a curve
 * @param source the input that named it, or null if the user did
 */
public record CurveChoice(@Nullable Curve named, @Nullable String source) {
  /** Nobody has named a curve yet. */
  public static final CurveChoice OPEN = new CurveChoice(null, null);

  /** The user's own choice. */
  public static CurveChoice of(Curve curve) {
    return new CurveChoice(curve, null);
  }

  /** The curve to compute on. */
  public Curve curve() {
    return named == null ? Curve.BLS12_381 : named;
  }

  /**
   * Adds the word of one input.
   *
   * @param found null if the input names no curve
   * @throws BadInputException if another curve has been named
   */
  public CurveChoice with(String input, @Nullable Curve found) {
    if (found == null || found == named) {
      return this;
    }
    if (named == null) {
      return new CurveChoice(found, input);
    }
    String cause = "its curve is " + found + ", but ";
    throw new BadInputException(
        source == null
            ? BadInput.inFile(input, cause + "the job's is " + named)
                .withHint("give an input of " + named + ", or use --curve " + found)
            : BadInput.inFile(input, cause + "that of " + source + " is " + named)
                .withHint("all inputs of a job must be of one curve"));
  }

  /** The error for an input of a third curve. */
  public static BadInputException unsupported(String input, String curve) {
    return new BadInputException(
        BadInput.inFile(
            input,
            "it is for %s, but zkspark's curves are %s"
                .formatted(
                    curve,
                    Arrays.stream(Curve.values())
                        .map(Curve::toString)
                        .collect(Collectors.joining(" and ")))));
  }
}
