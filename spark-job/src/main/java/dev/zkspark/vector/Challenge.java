package dev.zkspark.vector;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.spark.WrongOutputException;
import java.io.Serializable;

/**
 * A randomized check of an FFT: weights for its input and for its output, whose two weighted sums
 * are equal if the output is right.
 *
 * <p>For coefficients c and evaluations e, a geometric series gives sum(z^i e[i]) = sum(c[j]
 * shift^j (1 - z^n) / (1 - z w^j)). In a batch, vector t has the further weight y^t.
 */
public record Challenge(Fft fft, int logSize, Fr z, Fr y) implements Serializable {

  /** Draws unpredictable z and y, with z^n != 1 so that no denominator is zero. */
  public static Challenge draw(Fft fft, int logSize) {
    Fr z = fft.field().random();
    while (z.pow(1L << logSize).isOne()) {
      z = fft.field().random();
    }
    return new Challenge(fft, logSize, z, fft.field().random());
  }

  /** The weights of the input's elements from {@code position} on. */
  public Weights input(long position) {
    return weights(fft.inverse(), position, fft.inputOrder());
  }

  /** The weights of the output's elements from {@code position} on. */
  public Weights output(long position) {
    return weights(!fft.inverse(), position, fft.outputOrder());
  }

  /** Throws unless the weighted sums of the input and the output agree. */
  public static void requireEqual(Point input, Point output) {
    if (!input.equals(output)) {
      throw new WrongOutputException("the output is not the input's transform", null);
    }
  }

  private Weights weights(boolean evaluations, long position, Order order) {
    Fr root = fft.root(logSize);
    if (evaluations) {
      return new Weights(
          position, logSize, order, fft.field().one(), y, z, fft.field().zero(), root);
    }
    Fr numerator = fft.field().one().subtract(z.pow(1L << logSize));
    return new Weights(position, logSize, order, numerator, y, fft.shift(), z, root);
  }
}
