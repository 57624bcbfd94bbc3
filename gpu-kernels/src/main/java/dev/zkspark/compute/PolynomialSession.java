package dev.zkspark.compute;

import dev.zkspark.field.Fr;
import java.util.List;

/**
 * A batch of polynomials that stays in a back end's memory through the steps from its scalars to
 * its commitments. Each step works on the first elements of an array, and may return before it is
 * done.
 *
 * <p>Bad rows are reported as by {@link MsmSession}, counted from the last {@link #clear}, by
 * {@link #submit} or by the next step.
 */
public interface PolynomialSession extends AutoCloseable {
  /** The session's arrays. An element that nothing has written has no defined value. */
  enum Array {
    /** The submitted scalars. */
    INPUT,
    /** Twice as many scalars. */
    WORK,
    /** Points of G1. */
    POINTS
  }

  /** The polynomials that there is room for. */
  int capacity();

  /** Where to stage scalars. */
  EncodedColumn<ScalarLayout> scalars();

  /** Appends the staged scalars to {@link Array#INPUT}, and empties the column. */
  void submit();

  /** Replaces elements by their transforms. */
  void transform(Array array, Transform transform);

  /** Copies between the arrays of scalars, or within any array if the positions are kept. */
  void regroup(Array from, Array to, Regrouping regrouping);

  /**
   * Replaces the coefficients of polynomial t in {@link Array#WORK} by those of its quotient by X -
   * z[t], and returns the remainders. Nothing may be staged.
   */
  List<Fr> divide(List<Fr> z);

  /**
   * Multiplies each of {@code runs} consecutive runs of scalars with {@code bases}, which are in
   * G1. The {@link Bases#sums} of each run go to {@link Array#POINTS}, one run after another.
   */
  void multiply(Array scalars, int runs, Bases bases);

  /** Big-endian scalars, end to end. */
  byte[] readScalars(Array scalars, int rows);

  /** Points, end to end. */
  byte[] readPoints(int rows, PointLayout layout);

  /** Makes the next submitted scalar the first. */
  void clear();

  @Override
  void close();
}
