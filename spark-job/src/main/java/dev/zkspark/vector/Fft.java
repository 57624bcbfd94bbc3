package dev.zkspark.vector;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.table.RowRange;
import java.io.Serializable;

/**
 * The parameters of an FFT, apart from its size. The forward transform evaluates on a coset: out[i]
 * is the sum of in[j] (shift w^i)^j. The inverse undoes that.
 *
 * <p>A large FFT splits into two halves, each a set of short FFTs called lines, as in Bailey, "FFTs
 * in external or hierarchical memory", 1990. With n = n1 n2, j = j1 n2 + j2 and i = i1 + n1 i2, the
 * first half transforms j1 to i1 in each line j2 and multiplies by the twiddle w^(i1 j2); the
 * second half transforms j2 to i2 in each line i1.
 *
 * @param rootBase g, where w is g^((r - 1) / n)
 * @param shift the coset's shift, which is not zero
 */
public record Fft(int rootBase, boolean inverse, Fr shift, Order inputOrder, Order outputOrder)
    implements Serializable {
  /** Forward and in natural order, with no coset, over the curve's default roots. */
  public static Fft plain(Curve curve) {
    return new Fft(curve.defaultRoot(), false, curve.scalars().one(), Order.NATURAL, Order.NATURAL);
  }

  /** The scalars of the transform's curve. */
  public ScalarField field() {
    return shift.field();
  }

  /** The root of unity w of the forward transform. */
  public Fr root(int logSize) {
    return field().rootOfUnity(rootBase, logSize);
  }

  /** The unsplit transform of {@code count} vectors. */
  public Transform whole(int logSize, int count) {
    Scaling before = Scaling.geometric(field().one(), inputRatio());
    Scaling after = Scaling.geometric(outputFactor(logSize), outputRatio());
    return transform(logSize, count, before, after);
  }

  /** The first half. Its twiddles include an inverse's 1/n, and each line's own shift factor. */
  public Transform firstHalf(int logLength, int logLines, RowRange lines) {
    int logSize = logLength + logLines;
    Scaling before = Scaling.geometric(field().one(), inputRatio().pow(1L << logLines));
    Scaling twiddles =
        new Scaling(
            outputFactor(logSize),
            outputRatio(),
            inputRatio(),
            directedRoot(logSize),
            lines.start(),
            logLines,
            inputOrder);
    return transform(logLength, (int) lines.size(), before, twiddles);
  }

  public Transform secondHalf(int logLength, int logLines, RowRange lines) {
    Scaling after = Scaling.geometric(field().one(), outputRatio().pow(1L << logLines));
    return transform(logLength, (int) lines.size(), Scaling.none(field()), after);
  }

  private Transform transform(int logLength, int count, Scaling before, Scaling after) {
    return new Transform(
        logLength, count, directedRoot(logLength), inputOrder, outputOrder, before, after);
  }

  private Fr directedRoot(int logSize) {
    return inverse ? root(logSize).inverse() : root(logSize);
  }

  private Fr inputRatio() {
    return inverse ? field().one() : shift;
  }

  private Fr outputRatio() {
    return inverse ? shift.inverse() : field().one();
  }

  private Fr outputFactor(int logSize) {
    return inverse ? field().of(1L << logSize).inverse() : field().one();
  }
}
