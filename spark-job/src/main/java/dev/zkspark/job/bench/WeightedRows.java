package dev.zkspark.job.bench;

import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/** A weighted sum of rows of scalars, kept in words so that no scalar needs an object. */
final class WeightedRows implements Serializable {
  private static final long serialVersionUID = 1L;

  private final ScalarField field;
  private final long[][] sums;

  WeightedRows(ScalarField field, int length) {
    this.field = field;
    sums = new long[length][FrWords.COUNT];
  }

  /** Adds {@code weight} times big-endian {@code scalars} to the sums from {@code first} on. */
  void add(byte[] scalars, int first, Fr weight) {
    long[] factor = weight.toMontgomeryWords();
    long[] scalar = new long[FrWords.COUNT];
    long[] product = new long[FrWords.COUNT];
    ByteBuffer source = ByteBuffer.wrap(scalars);
    for (int place = first; source.hasRemaining(); place++) {
      for (int word = FrWords.COUNT - 1; word >= 0; word--) {
        scalar[word] = source.getLong();
      }
      field.words().multiply(product, factor, scalar);
      field.words().add(sums[place], product);
    }
  }

  /** Adds {@code other} to this, and returns this. */
  WeightedRows add(WeightedRows other) {
    for (int place = 0; place < sums.length; place++) {
      field.words().add(sums[place], other.sums[place]);
    }
    return this;
  }

  List<Fr> toList() {
    return Stream.of(sums).map(field::fromWords).toList();
  }
}
