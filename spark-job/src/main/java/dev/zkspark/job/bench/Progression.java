package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.known.KnownPoints;
import dev.zkspark.known.ScalarSource;
import dev.zkspark.vector.Fft;
import java.util.SplittableRandom;

/**
 * An arithmetic progression: element j is the scalar first + j * step, or that multiple of the
 * generator. It is quick to make, and its FFT has a closed form.
 */
record Progression(ElementKind kind) {
  /**
   * Each limb is a progression of its own, which for 2^32 rows stays below 2^61, and so below r's
   * top limb.
   */
  private static final ScalarSource SCALARS = scalars(new SplittableRandom(1));

  private static ScalarSource scalars(SplittableRandom random) {
    long[] first = random.longs(ScalarSource.LIMBS, 0, 1L << 60).toArray();
    long[] step = random.longs(ScalarSource.LIMBS, 0, 1L << 28).toArray();
    return (row, limbs) -> {
      for (int limb = 0; limb < limbs.length; limb++) {
        limbs[limb] = first[limb] + row * step[limb];
      }
    };
  }

  /** Encodes elements as a session returns them: big-endian, or uncompressed. */
  byte[] encode(Backend backend, long first, int rows) {
    return kind instanceof ElementKind.Points points
        ? new KnownPoints(points.group(), logarithm(0), step()).encode(backend, first, rows)
        : SCALARS.encode(first, rows);
  }

  /**
   * Output {@code index} of the FFT of the first n elements. With x = w^index, the sum of j x^j is
   * n / (x - 1), or for x = 1 the sum of 0..n-1.
   */
  byte[] transformed(int logSize, int index) {
    long size = 1L << logSize;
    ScalarField field = kind.curve().scalars();
    Fr x = Fft.plain(kind.curve()).root(logSize).pow(index);
    Fr value =
        index == 0
            ? logarithm(0)
                .multiply(field.of(size))
                .add(step().multiply(field.of(size * (size - 1) / 2)))
            : step().multiply(field.of(size)).multiply(x.subtract(field.one()).inverse());
    return kind instanceof ElementKind.Points points
        ? Point.generator(points.group()).multiply(value).toUncompressed()
        : value.toBigEndian();
  }

  private Fr step() {
    return logarithm(1).subtract(logarithm(0));
  }

  private Fr logarithm(long row) {
    return kind.curve().scalars().fromBigEndianReduced(SCALARS.encode(row, 1));
  }
}
