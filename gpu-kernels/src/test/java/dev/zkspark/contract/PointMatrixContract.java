package dev.zkspark.contract;

import static java.math.BigInteger.ONE;
import static java.math.BigInteger.ZERO;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointVector;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.FrWords;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;

/** A sparse matrix times points gives the points of that matrix times their logarithms. */
abstract class PointMatrixContract {
  /** The logarithms of the points, which include infinity, equal points and opposite ones. */
  private static final List<BigInteger> LOGS =
      IntStream.of(1, 0, 5, 5, -5, 77, 1234567).mapToObj(BigInteger::valueOf).toList();

  private final Backend backend;

  private record Entry(int row, int column, BigInteger value) {}

  PointMatrixContract(Backend backend) {
    this.backend = backend;
  }

  @EachGroup
  void termsOfEverySizeAddUpInAnyOrder(Group group) {
    Random random = new Random(1);
    List<BigInteger> values = values(group, random);
    List<Entry> entries = new ArrayList<>();
    // The rows 0, 4 and 8 stay empty.
    for (int i = 0; i < 4 * values.size(); i++) {
      int row = 4 * random.nextInt(2) + random.nextInt(1, 4);
      entries.add(new Entry(row, random.nextInt(LOGS.size()), values.get(i % values.size())));
    }
    check(group, 9, entries);
  }

  @EachGroup
  void equalTermsDoubleAndOppositeOnesCancel(Group group) {
    BigInteger x = ModR.of(group).draw(new Random(2));
    List<Entry> entries = new ArrayList<>();
    for (BigInteger value : List.of(ONE, x)) {
      for (int column = 2; column < 5; column++) {
        int row = entries.size() / 2;
        entries.addAll(List.of(new Entry(row, 2, value), new Entry(row, column, value)));
      }
    }
    check(group, entries.size() / 2, entries);
  }

  @EachGroup
  void matrixMayHaveNoTermsOrNoRows(Group group) {
    check(group, 0, List.of());
    check(group, 3, List.of());
    check(group, 20, List.of(new Entry(1, 0, ZERO), new Entry(19, 5, ONE)));
  }

  /** One row has half of the terms, as the constant's wire may, and a GPU gets them in chunks. */
  @Tag("large")
  @EachGroup
  void longRowsMixWithShortOnes(Group group) {
    Random random = new Random(3);
    List<BigInteger> values = values(group, random);
    int terms = backend.device() == Device.GPU ? 600_000 : 600;
    List<Entry> entries = new ArrayList<>();
    for (int i = 0; i < terms; i++) {
      int row = i % 2 == 0 ? 7 : (int) Math.pow(24, random.nextDouble());
      entries.add(
          new Entry(row, random.nextInt(LOGS.size()), values.get(random.nextInt(values.size()))));
    }
    check(group, 24, entries);
  }

  @EachGroup
  void matrixThatDoesNotFitIsRefused(Group group) {
    Curve other = Curve.values()[1 - group.curve().ordinal()];
    try (FftArray array = FftArray.open(backend, Kind.of(group), LOGS.size())) {
      PointVector points = array.session().pointVector(VectorSpec.INPUT);
      MatrixTerms scaled = matrix(group, 1, List.of(new Entry(0, 0, BigInteger.TWO)));
      assertThrows(IndexOutOfBoundsException.class, () -> points.multiplyBy(scaled));
      assertThrows(
          IllegalArgumentException.class, () -> points.multiplyBy(new MatrixTerms(other, 1, 1, 0)));
    }
    MatrixTerms square = new MatrixTerms(group.curve(), 2, 2, 1);
    assertThrows(IndexOutOfBoundsException.class, () -> square.addUnit(2, 0, true));
    assertThrows(IndexOutOfBoundsException.class, () -> square.addUnit(0, 2, true));
  }

  private static List<BigInteger> values(Group group, Random random) {
    List<BigInteger> values = new ArrayList<>(List.of(ZERO, ModR.of(group).draw(random)));
    for (int bit : new int[] {0, 1, 32, 64, 200}) {
      values.addAll(List.of(ONE.shiftLeft(bit), ONE.shiftLeft(bit).negate()));
    }
    return values;
  }

  private void check(Group group, int rows, List<Entry> entries) {
    BigInteger[] expected = new BigInteger[rows];
    Arrays.fill(expected, ZERO);
    for (Entry entry : entries) {
      expected[entry.row] = expected[entry.row].add(entry.value.multiply(LOGS.get(entry.column)));
    }
    Kind kind = Kind.of(group);
    MatrixTerms matrix = matrix(group, rows, entries);
    try (FftArray array = FftArray.open(backend, kind, matrix.room())) {
      array.put(LOGS.size(), row -> row, row -> kind.encode(LOGS.get(row)));
      PointVector points = array.session().pointVector(VectorSpec.INPUT);
      points.multiplyBy(matrix);
      VectorSessionContract.assertHolds(points, rows, row -> expected[row], "the product");
    }
  }

  private static MatrixTerms matrix(Group group, int rows, List<Entry> entries) {
    MatrixTerms matrix = new MatrixTerms(group.curve(), rows, LOGS.size(), entries.size());
    long[] words = new long[FrWords.COUNT];
    for (Entry entry : entries) {
      BigInteger value = entry.value.mod(ModR.of(group).r());
      Arrays.setAll(words, word -> value.shiftRight(word * Long.SIZE).longValue());
      matrix.add(entry.row, entry.column, words);
    }
    return matrix;
  }
}
