package dev.zkspark.cpu;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.util.Arrays;
import java.util.List;

/** Computes {@link Weights} in blocks, each for one inversion (Montgomery's trick). */
final class WeightBlocks {
  private static final int BLOCK_ROWS = 2048;

  private final Weights weights;
  private final ScalarField field;
  private final FrWords fr;
  private final BitProducts numerators;
  private final BitProducts poleTimesRoots;
  private final long[] scratch = new long[FrWords.COUNT];

  /** Takes one block. */
  interface Consumer {
    /** The weights of the elements from {@code first}, in Montgomery form, free to overwrite. */
    void accept(int first, long[][] block);
  }

  WeightBlocks(Weights weights) {
    this.weights = weights;
    field = weights.root().field();
    fr = field.words();
    int logSize = weights.logSize();
    // The low bits of a position give the index, and the others give the run.
    List<Fr> factors = BitProducts.powersOf(weights.perIndex(), logSize, weights.order());
    factors.addAll(BitProducts.powersOf(weights.perRun(), Long.SIZE - logSize, Order.NATURAL));
    numerators = new BitProducts(weights.constant(), factors);
    poleTimesRoots =
        new BitProducts(
            weights.pole(), BitProducts.powersOf(weights.root(), logSize, weights.order()));
  }

  void forEach(int rows, Consumer consumer) {
    long[][] block = new long[Math.min(rows, BLOCK_ROWS)][FrWords.COUNT];
    long[][] denominators = new long[block.length][FrWords.COUNT];
    for (int first = 0; first < rows; first += BLOCK_ROWS) {
      long[][] used = Arrays.copyOf(block, Math.min(BLOCK_ROWS, rows - first));
      fill(used, denominators, weights.firstPosition() + first);
      consumer.accept(first, used);
    }
  }

  private void fill(long[][] block, long[][] denominators, long firstPosition) {
    long withinRun = (1L << weights.logSize()) - 1;
    long[] one = field.one().toMontgomeryWords();
    long[] product = one.clone();
    for (int i = 0; i < block.length; i++) {
      // For now, the numerator times every earlier denominator.
      fr.multiply(block[i], numerators.at(firstPosition + i), product);
      FrWords.copy(denominators[i], one);
      fr.subtract(denominators[i], poleTimesRoots.at((firstPosition + i) & withinRun));
      multiply(product, denominators[i]);
    }
    fr.fromMontgomery(product);
    long[] inverse = field.fromWords(product).inverse().toMontgomeryWords();
    for (int i = block.length - 1; i >= 0; i--) {
      multiply(block[i], inverse);
      multiply(inverse, denominators[i]);
    }
  }

  private void multiply(long[] a, long[] factor) {
    fr.multiply(scratch, a, factor);
    FrWords.copy(a, scratch);
  }
}
