package dev.zkspark.protocol;

import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * For each cell k, the product of factor(a_k / a_m) over a row's missing cells m.
 *
 * <p>That ratio depends only on the difference of the two cells' exponents. So the missing cells,
 * as seen from k, are a mask of 128 bits, and each byte of the mask has a table of products.
 */
final class CellProducts {
  private static final ScalarField FIELD = Blobs.CURVE.scalars();
  private static final int PATTERNS = 1 << Byte.SIZE;

  /** By the byte's place, and then by its value. The products are in Montgomery form. */
  private final long[][][] tables = new long[Blobs.CELLS / Byte.SIZE][PATTERNS][];

  CellProducts(UnaryOperator<Fr> factor) {
    for (int place = 0; place < tables.length; place++) {
      long[][] table = tables[place];
      table[0] = FIELD.one().toMontgomeryWords();
      for (int bit = 0; bit < Byte.SIZE; bit++) {
        long[] next = factor.apply(Cells.ROOTS.get(place * Byte.SIZE + bit)).toMontgomeryWords();
        for (int lower = 0; lower < 1 << bit; lower++) {
          table[lower | 1 << bit] = new long[FrWords.COUNT];
          FIELD.words().multiply(table[lower | 1 << bit], table[lower], next);
        }
      }
    }
  }

  /** The 128 products, as big-endian scalars. */
  byte[] without(Set<Integer> present) {
    boolean[] missing = new boolean[Blobs.CELLS];
    for (int cell = 0; cell < Blobs.CELLS; cell++) {
      missing[Cells.exponent(cell)] = !present.contains(cell);
    }
    ByteBuffer products = ByteBuffer.allocate(Blobs.CELLS * Fr.BYTES);
    long[] next = new long[FrWords.COUNT];
    for (int cell = 0; cell < Blobs.CELLS; cell++) {
      int exponent = Cells.exponent(cell);
      long[] product = {1, 0, 0, 0};
      for (int place = 0; place < tables.length; place++) {
        int pattern = 0;
        for (int bit = 0; bit < Byte.SIZE; bit++) {
          int other = (exponent - place * Byte.SIZE - bit) & (Blobs.CELLS - 1);
          pattern |= (missing[other] ? 1 : 0) << bit;
        }
        FIELD.words().multiply(next, product, tables[place][pattern]);
        FrWords.copy(product, next);
      }
      products.put(FIELD.fromWords(product).toBigEndian());
    }
    return products.array();
  }
}
