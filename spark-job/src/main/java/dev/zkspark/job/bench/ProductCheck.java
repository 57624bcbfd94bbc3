package dev.zkspark.job.bench;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.job.kzg.KzgRole;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.Value;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.rows.RowReader;
import dev.zkspark.table.rows.RowSlices;
import dev.zkspark.table.rows.WholeRows;
import dev.zkspark.table.scan.ParquetTable;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Checks a KZG job's output for a {@link BlobTable}. Most columns are linear in the blob, so a
 * random weighted sum of their rows must equal the product for the same sum of the blobs. The two
 * columns that involve a hash are checked only in the first row of each slice.
 */
record ProductCheck(Placement placement, Fr perBlob, Fr perCell) implements Serializable {
  private static final ScalarField FIELD = Blobs.CURVE.scalars();
  private static final long MOST_TASK_ROWS = 1 << 9;
  private static final Fk20 CELLS = new Fk20(Blobs.CURVE, 12, 6, 7);
  private static final int LOG_CELLS = Integer.numberOfTrailingZeros(Blobs.CELLS);

  /** The weighted sum of some rows of a column, in whichever field matches the column's type. */
  private record Sum(Point points, WeightedRows scalars) implements Serializable {
    Sum plus(Sum other) {
      return new Sum(points.add(other.points), scalars.add(other.scalars));
    }
  }

  List<String> wrongColumns(
      Cluster cluster, ParquetTable table, List<KzgRole> asked, List<Fr> combined) {
    List<KzgRole> products =
        Stream.concat(
                asked.stream(), Stream.of(KzgRole.Y).filter(y -> asked.contains(KzgRole.PROOF)))
            .toList();
    long sliceRows = Math.min(MOST_TASK_ROWS, 1 + (table.rows() - 1) / cluster.slots());
    Map<KzgRole, Sum> sums = new EnumMap<>(KzgRole.class);
    Tasks.run(
        "check proofs",
        Tasks.distribute(cluster.spark(), RowSlices.of(table, sliceRows)),
        slice -> combine(slice.next(), products),
        (found, task) -> found.forEach((product, sum) -> sums.merge(product, sum, Sum::plus)));
    List<Fr> f = coefficients(combined);
    return sums.entrySet().stream()
        .filter(sum -> !isRight(sum.getKey(), sum.getValue(), f))
        .map(sum -> sum.getKey().column())
        .toList();
  }

  private boolean isRight(KzgRole product, Sum sum, List<Fr> f) {
    return switch (product) {
      case BLOB -> sum.scalars.toList().equals(values(f, CELLS.logSize()));
      case CELLS -> sum.scalars.toList().equals(values(f, CELLS.logSize() + 1));
      case Y -> sum.scalars.toList().equals(List.of(KnownTau.evaluate(f, BlobTable.Z)));
      case COMMITMENT -> sum.points.equals(BlobTable.KNOWN.commitment(f));
      case PROOF -> sum.points.equals(BlobTable.KNOWN.proof(f, BlobTable.Z));
      case CELL_PROOFS -> sum.points.equals(BlobTable.KNOWN.cellProofSum(CELLS, f, perCell));
      default -> throw new IllegalArgumentException("it is not linear");
    };
  }

  private EnumMap<KzgRole, Sum> combine(WholeRows slice, List<KzgRole> products) {
    List<String> names = slice.columns().stream().map(ColumnType::name).toList();
    Map<KzgRole, List<byte[]>> points = new EnumMap<>(KzgRole.class);
    Map<KzgRole, WeightedRows> scalars = new EnumMap<>(KzgRole.class);
    long first = 0;
    try (RowReader reader = slice.open()) {
      for (long done = 0; reader.hasNext(); done++) {
        List<Value> row = reader.next();
        long index = BlobTable.index(row);
        first = done == 0 ? index : first;
        KnownTau.require(index == first + done, "order of rows");
        for (KzgRole product : products) {
          List<byte[]> values = row.get(names.indexOf(product.column())).primitives();
          switch (product) {
            case COMMITMENT, PROOF, CELL_PROOFS ->
                points.computeIfAbsent(product, absent -> new ArrayList<>()).addAll(values);
            case BLOB, CELLS, Y -> add(scalars, product, values, perBlob.pow(index));
            default ->
                KnownTau.require(
                    done > 0 || Arrays.equals(hashed(product, index), values.get(0)),
                    product.column());
          }
        }
      }
    }
    return sums(points, scalars, first);
  }

  private static void add(
      Map<KzgRole, WeightedRows> sums, KzgRole product, List<byte[]> values, Fr weight) {
    int each = values.get(0).length / Fr.BYTES;
    WeightedRows sum =
        sums.computeIfAbsent(product, absent -> new WeightedRows(FIELD, each * values.size()));
    for (int i = 0; i < values.size(); i++) {
      sum.add(values.get(i), i * each, weight);
    }
  }

  private EnumMap<KzgRole, Sum> sums(
      Map<KzgRole, List<byte[]>> points, Map<KzgRole, WeightedRows> scalars, long firstRow) {
    EnumMap<KzgRole, Sum> sums = new EnumMap<>(KzgRole.class);
    scalars.forEach(
        (product, sum) -> sums.put(product, new Sum(BlobTable.KNOWN.times(FIELD.zero()), sum)));
    points.forEach(
        (product, all) -> {
          int log = product == KzgRole.CELL_PROOFS ? LOG_CELLS : 0;
          Weights weights =
              new Weights(
                  firstRow << log,
                  log,
                  Order.BIT_REVERSED,
                  FIELD.one(),
                  perBlob,
                  perCell,
                  FIELD.zero(),
                  FIELD.one());
          Point sum = placement.compute(backend -> BlobTable.KNOWN.weigh(backend, all, weights));
          sums.put(product, new Sum(sum, new WeightedRows(FIELD, 0)));
        });
    return sums;
  }

  private static byte[] hashed(KzgRole product, long index) {
    byte[] blob = BlobTable.blob(index);
    WeightedRows elements = new WeightedRows(FIELD, Blobs.ELEMENTS);
    elements.add(blob, 0, FIELD.one());
    List<Fr> f = coefficients(elements.toList());
    byte[] commitment = BlobTable.KNOWN.commitment(f).toCompressed();
    return product == KzgRole.VERSIONED_HASH
        ? Blobs.versionedHash(commitment)
        : BlobTable.KNOWN.proof(f, Blobs.challenge(blob, commitment)).toCompressed();
  }

  private static List<Fr> coefficients(List<Fr> blob) {
    Fr inverseSize = FIELD.of(Blobs.ELEMENTS).inverse();
    return KnownTau.evaluateAll(bitReversed(blob), root(CELLS.logSize()).inverse()).stream()
        .map(inverseSize::multiply)
        .toList();
  }

  /** Evaluates at the 2^logSize roots of unity, in the bit-reversed order of blobs and cells. */
  private static List<Fr> values(List<Fr> coefficients, int logSize) {
    List<Fr> padded = new ArrayList<>(coefficients);
    padded.addAll(Collections.nCopies((1 << logSize) - padded.size(), FIELD.zero()));
    return bitReversed(KnownTau.evaluateAll(padded, root(logSize)));
  }

  private static List<Fr> bitReversed(List<Fr> all) {
    int logSize = Integer.numberOfTrailingZeros(all.size());
    return IntStream.range(0, all.size())
        .mapToObj(i -> all.get((int) Order.BIT_REVERSED.indexAt(i, logSize)))
        .toList();
  }

  private static Fr root(int logSize) {
    return FIELD.rootOfUnity(CELLS.rootBase(), logSize);
  }
}
