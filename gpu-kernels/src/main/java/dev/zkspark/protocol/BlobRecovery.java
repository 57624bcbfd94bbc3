package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;

/**
 * Recovers blobs from half of their cells or more, as EIP-7594's recover_polynomialcoeff does.
 *
 * <p>Let Z be the product of X^64 / a_k - 1 over the missing cells. The values of f Z are known on
 * the whole domain, being 0 where those of f are missing. On a coset, where Z has no root, dividing
 * by Z gives f. If that has more coefficients than a blob, no blob has all these cells.
 */
public final class BlobRecovery {
  /** The cells that a blob needs. */
  public static final int FEWEST_CELLS = Blobs.CELLS / 2;

  private static final ScalarField FIELD = Blobs.CURVE.scalars();
  private static final Domain DOMAIN = Cells.DOMAIN;
  private static final int SIZE = 2 * Blobs.ELEMENTS;
  private static final Fr SHIFT = FIELD.of(DOMAIN.rootBase());
  private static final Scaling TO_COSET = Scaling.geometric(DOMAIN.inverseSize().constant(), SHIFT);
  private static final Scaling FROM_COSET = Scaling.geometric(TO_COSET.constant(), SHIFT.inverse());

  /** The values of Z on the domain. */
  private static final CellProducts Z = new CellProducts(ratio -> ratio.subtract(FIELD.one()));

  /** Those of 1 / Z on the coset. */
  private static final CellProducts INVERSE_Z =
      new CellProducts(
          ratio -> ratio.multiply(SHIFT.pow(Cells.ELEMENTS)).subtract(FIELD.one()).inverse());

  private static final String VANISHING = "vanishing";
  private static final String DIVISOR = "divisor";

  private BlobRecovery() {}

  /**
   * Each row's blob, or empty where its cells disagree with each other.
   *
   * @param rows each with {@link #FEWEST_CELLS} or more, by their indexes, and no element above r
   */
  public static List<Optional<byte[]>> recover(
      Backend backend, List<SortedMap<Integer, byte[]>> rows) {
    if (rows.stream().anyMatch(cells -> cells.size() < FEWEST_CELLS)) {
      throw new IllegalArgumentException("a row has too few cells");
    }
    return ScalarBatches.map(
        backend, SIZE, List.of(VANISHING, DIVISOR), rows, BlobRecovery::recoverBatch);
  }

  private static List<Optional<byte[]>> recoverBatch(
      VectorSession session, List<SortedMap<Integer, byte[]>> rows) {
    int count = rows.size();
    ScalarVector vanishing = spread(session, VANISHING, Z, rows);
    ScalarVector divisor = spread(session, DIVISOR, INVERSE_Z, rows);
    ScalarVector f = session.scalarVector(VectorSpec.INPUT);
    ScalarBatches.load(session, rows.stream().flatMap(row -> Cells.filled(row).stream()).toList());
    f.multiply(count * SIZE, vanishing);
    f.transform(DOMAIN.backward(count, Order.BIT_REVERSED, DOMAIN.unscaled()));
    f.transform(DOMAIN.forward(count, TO_COSET, Order.BIT_REVERSED));
    f.multiply(count * SIZE, divisor);
    f.transform(DOMAIN.backward(count, Order.BIT_REVERSED, FROM_COSET));

    ScalarVector blobs = vanishing;
    blobs.regroup(f, new Regrouping(count, SIZE, 1, Blobs.ELEMENTS, Blobs.ELEMENTS));
    blobs.transform(Blobs.DOMAIN.forward(count, DOMAIN.unscaled(), Order.BIT_REVERSED));
    byte[] bytes = blobs.readFirst(count * Blobs.ELEMENTS);
    // The upper half of the coefficients is all 0 if, as a polynomial, it is 0 at a random point.
    List<Fr> halves = f.divide(Blobs.ELEMENTS, Collections.nCopies(2 * count, FIELD.random()));
    List<Optional<byte[]>> results = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      results.add(
          halves.get(2 * row + 1).isZero()
              ? Optional.of(Arrays.copyOfRange(bytes, row * Blobs.BYTES, (row + 1) * Blobs.BYTES))
              : Optional.empty());
    }
    return results;
  }

  /**
   * Fills a vector with each row's products. A product is the same all over a cell, so the host
   * gives it once, and the FFT of that constant polynomial repeats it.
   */
  private static ScalarVector spread(
      VectorSession session,
      String name,
      CellProducts products,
      List<SortedMap<Integer, byte[]>> rows) {
    Map<Set<Integer>, byte[]> known = new HashMap<>();
    for (SortedMap<Integer, byte[]> row : rows) {
      ScalarBatches.append(session, known.computeIfAbsent(row.keySet(), products::without));
    }
    session.append();
    int cells = rows.size() * Blobs.CELLS;
    ScalarVector vector = session.scalarVector(name);
    vector.regroup(session.input(), new Regrouping(cells, 1, 1, 1, Cells.ELEMENTS));
    Domain cell = Cells.domain(Blobs.FK20.logCellSize());
    vector.transform(cell.forward(cells, cell.unscaled(), Order.NATURAL));
    session.clear();
    return vector;
  }
}
