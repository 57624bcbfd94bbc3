package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Groth16Quotient;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

/** Steps over scalars: sparse and pointwise products, stashes, single MSMs and the quotient. */
abstract class ScalarStepContract {
  private final Backend backend;

  private record Entry(int row, int column, BigInteger value) {}

  ScalarStepContract(Backend backend) {
    this.backend = backend;
  }

  @EachCurve
  void blocksOfMatrixWithRepeatedAndUnreducedTerms(Curve curve) {
    ModR modR = new ModR(curve);
    Random random = new Random(1);
    List<BigInteger> x = scalars(modR, 37, 2);
    List<Entry> entries = new ArrayList<>();
    for (int term = 0; term < 3000; term++) {
      entries.add(new Entry(random.nextInt(40), random.nextInt(90), new BigInteger(256, random)));
    }
    entries.add(new Entry(Integer.MAX_VALUE, Integer.MAX_VALUE, BigInteger.ONE));
    Fr factor = modR.random(3);
    try (Matrix resident = resident(curve, entries);
        VectorSession session = backend.openVectors(spec(curve, x.size(), 25).withMatrix(4000))) {
      fill(session, x);
      ScalarVector y = session.scalarVector("y");
      y.setZero();
      y.addProduct(factor, resident, 0, input(session), 0);
      load(session.loadMatrix(), entries.subList(0, 9));
      y.addProduct(factor, load(session.loadMatrix(), entries), 20, input(session), 60);

      List<BigInteger> first = product(modR, entries, 0, 25, x, 0);
      List<BigInteger> second = product(modR, entries, 20, 25, x, 60);
      assertEquals(
          IntStream.range(0, 25)
              .mapToObj(i -> modR.product(ModR.number(factor), first.get(i).add(second.get(i))))
              .toList(),
          read(y));
    }
  }

  /** Its products are as large as can be, and there are more than one staging column holds. */
  @EachCurve
  void longRow(Curve curve) {
    ModR modR = new ModR(curve);
    int terms = 70_001;
    BigInteger value = modR.r().subtract(BigInteger.ONE.shiftLeft(256).mod(modR.r()));
    try (Matrix matrix = resident(curve, Collections.nCopies(terms, new Entry(1, 0, value)));
        VectorSession session = backend.openVectors(spec(curve, 1, 2).withMatrix(0))) {
      fill(session, List.of(BigInteger.ONE));
      ScalarVector y = session.scalarVector("y");
      y.setZero();
      y.addProduct(modR.fr(1), matrix, 0, input(session), 0);
      assertEquals(
          List.of(BigInteger.ZERO, modR.product(value, BigInteger.valueOf(terms))), read(y));
    }
  }

  @EachCurve
  void matrixWithoutTerms(Curve curve) {
    ModR modR = new ModR(curve);
    List<BigInteger> x = scalars(modR, 3, 1);
    try (Matrix matrix = resident(curve, List.of());
        VectorSession session = backend.openVectors(spec(curve, 3, 3).withMatrix(0))) {
      fill(session, x);
      input(session).addProduct(modR.fr(1), matrix, 0, session.scalarVector("y"), 0);
      assertEquals(x, read(input(session)));
    }
  }

  @EachCurve
  void pointwiseStepsLeaveLaterElements(Curve curve) {
    ModR modR = new ModR(curve);
    List<BigInteger> x = scalars(modR, 300, 4);
    try (VectorSession session = backend.openVectors(spec(curve, 300, 300))) {
      fill(session, x);
      ScalarVector y = session.scalarVector("y");
      y.setZero();
      y.subtract(300, input(session));
      y.multiply(299, input(session));
      assertEquals(
          IntStream.range(0, 300)
              .mapToObj(i -> modR.product(x.get(i).negate(), i < 299 ? x.get(i) : BigInteger.ONE))
              .toList(),
          read(y));
    }
  }

  @EachCurve
  void stashCarriesRangesBetweenSessions(Curve curve) {
    List<BigInteger> x = scalars(new ModR(curve), 9, 6);
    try (Stash stash = backend.newStash(curve, 9)) {
      for (int first = 0; first < 9; first += 3) {
        try (VectorSession session = backend.openVectors(spec(curve, 3, 1))) {
          fill(session, x.subList(first, first + 3));
          input(session).copyTo(stash, first);
        }
      }
      try (VectorSession session = backend.openVectors(spec(curve, 5, 1))) {
        input(session).copyFrom(stash, 2);
        assertEquals(x.subList(2, 7), read(input(session)));
        assertThrows(IndexOutOfBoundsException.class, () -> input(session).copyTo(stash, 5));
      }
    }
  }

  @EachCurve
  void quotientByLagrangesFormula(Curve curve) {
    ModR modR = new ModR(curve);
    for (int logSize : new int[] {0, 1, 6}) {
      int size = 1 << logSize;
      Random random = new Random(logSize);
      List<BigInteger> witness = scalars(modR, 50, logSize);
      List<Entry> entries =
          Stream.generate(
                  () -> new Entry(random.nextInt(2 * size), random.nextInt(50), modR.draw(random)))
              .limit(8L * size)
              .toList();
      List<BigInteger> a = product(modR, entries, 0, size, witness, 0);
      List<BigInteger> b = product(modR, entries, size, size, witness, 0);
      List<BigInteger> c =
          IntStream.range(0, size).mapToObj(i -> a.get(i).multiply(b.get(i))).toList();
      List<BigInteger> expected = new ArrayList<>();
      for (int i = 0; i < size; i++) {
        BigInteger at = modR.power(modR.root(5, logSize + 1), 2L * i + 1);
        expected.add(
            value(modR, a, at)
                .multiply(value(modR, b, at))
                .subtract(value(modR, c, at))
                .mod(modR.r()));
      }
      VectorSpec spec = VectorSpec.of(new ScalarSpec(curve, false), 50).withMatrix(0);
      try (Matrix matrix = resident(curve, entries);
          VectorSession session = backend.openVectors(Groth16Quotient.withVectors(spec, size))) {
        fill(session, witness);
        for (int again = 0; again < 2; again++) {
          assertEquals(
              expected,
              read(new Groth16Quotient(curve, logSize).compute(session, modR.fr(1), matrix)));
        }
      }
    }
    assertEquals(modR.fr(25), new Groth16Quotient(curve, Published.of(curve).twoAdicity()).shift());
  }

  @EachGroup
  void singleMsmsWithAndWithoutTables(Group group) {
    for (int rows : new int[] {0, 1, 300}) {
      List<Term> terms = Term.random(group, rows);
      IntStream.range(0, rows / 3).forEach(i -> terms.set(3 * i, terms.get(3 * i).atInfinity()));
      assertMsm(backend, group, terms, 1);
      assertMsm(backend, group, terms, 10_000);
    }
  }

  @Tag("large")
  @EachGroup
  void singleMsmOfBits(Group group) {
    Random random = new Random(5);
    List<BigInteger> bits = Stream.generate(() -> new BigInteger(1, random)).limit(20_000).toList();
    assertMsm(backend, group, Term.withScalars(bits), 10_000);
  }

  @EachCurve
  void stepsThatWereNotDeclared(Curve curve) {
    Fr one = curve.scalars().one();
    List<Row> rows = Term.rows(curve.g1(), Term.random(curve.g1(), 3));
    try (Bases bases = Sessions.load(backend, PointSpec.of(curve.g1(), false), 1, rows, i -> i);
        Matrix matrix = resident(curve, List.of());
        VectorSession session = backend.openVectors(spec(curve, 4, 4).withMsm(curve.g1(), 2))) {
      ScalarVector y = session.scalarVector("y");
      assertThrows(IllegalArgumentException.class, () -> y.msm(0, bases));
      assertThrows(IndexOutOfBoundsException.class, () -> y.msm(2, bases));
      assertThrows(
          IllegalArgumentException.class, () -> y.addProduct(one, matrix, 0, input(session), 0));
      assertThrows(IndexOutOfBoundsException.class, () -> y.multiply(5, input(session)));
    }
  }

  /** The scalars follow two others in their vector, and the session has room for both groups. */
  static void assertMsm(Backend backend, Group group, List<Term> terms, long expectedMsms) {
    Curve curve = group.curve();
    List<BigInteger> scalars = new ArrayList<>(List.of(BigInteger.TEN, BigInteger.TWO));
    terms.forEach(term -> scalars.add(term.scalar()));
    VectorSpec spec =
        VectorSpec.of(new ScalarSpec(curve, false), scalars.size())
            .withMsm(curve.g1(), terms.size())
            .withMsm(curve.g2(), terms.size());
    try (Bases bases =
            Sessions.load(
                backend,
                PointSpec.of(group, false),
                expectedMsms,
                Term.rows(group, terms),
                i -> i);
        VectorSession session = backend.openVectors(spec)) {
      fill(session, scalars);
      assertEquals(Term.sum(group, terms), Affine.from(input(session).msm(2, bases)));
    }
  }

  /** At a point off the domain, the value of the polynomial that has these values on it. */
  private static BigInteger value(ModR modR, List<BigInteger> values, BigInteger at) {
    BigInteger size = BigInteger.valueOf(values.size());
    Fr root = modR.root(5, size.getLowestSetBit());
    BigInteger sum = BigInteger.ZERO;
    for (int j = 0; j < values.size(); j++) {
      BigInteger node = modR.power(root, j);
      sum = sum.add(modR.product(values.get(j), node, at.subtract(node).modInverse(modR.r())));
    }
    return modR.product(
        sum, modR.power(at, values.size()).subtract(BigInteger.ONE), size.modInverse(modR.r()));
  }

  private static List<BigInteger> product(
      ModR modR, List<Entry> entries, int firstRow, int rows, List<BigInteger> x, int firstColumn) {
    List<BigInteger> sums = new ArrayList<>(Collections.nCopies(rows, BigInteger.ZERO));
    for (Entry entry : entries) {
      int row = entry.row() - firstRow;
      int column = entry.column() - firstColumn;
      if (row >= 0 && row < rows && column >= 0 && column < x.size()) {
        sums.set(row, sums.get(row).add(entry.value().multiply(x.get(column))).mod(modR.r()));
      }
    }
    return sums;
  }

  private static List<BigInteger> scalars(ModR modR, int count, long seed) {
    Random random = new Random(seed);
    List<BigInteger> edges =
        List.of(BigInteger.ZERO, BigInteger.ONE, modR.r().subtract(BigInteger.ONE));
    return Stream.concat(edges.stream(), Stream.generate(() -> modR.draw(random)))
        .limit(count)
        .toList();
  }

  private static VectorSpec spec(Curve curve, int inputRows, int rows) {
    return VectorSpec.of(new ScalarSpec(curve, false), inputRows)
        .with("y", new ElementKind.Scalars(curve), rows);
  }

  private static ScalarVector input(VectorSession session) {
    return session.scalarVector(VectorSpec.INPUT);
  }

  private static void fill(VectorSession session, List<BigInteger> values) {
    Sessions.feed(
        values.size(),
        session.scalars().capacity(),
        i ->
            session
                .scalars()
                .add(ScalarLayout.BIG_ENDIAN, Bytes.bigEndian(values.get(i), Fr.BYTES)),
        session::append);
  }

  private static List<BigInteger> read(ScalarVector vector) {
    byte[] bytes = vector.readFirst(vector.size());
    return IntStream.range(0, vector.size())
        .mapToObj(i -> new BigInteger(1, bytes, i * Fr.BYTES, Fr.BYTES))
        .toList();
  }

  private Matrix resident(Curve curve, List<Entry> entries) {
    try (MatrixLoader loader = backend.loadMatrix(curve, entries.size())) {
      return load(loader, entries);
    }
  }

  private static Matrix load(MatrixLoader loader, List<Entry> entries) {
    Sessions.feed(
        entries.size(),
        loader.values().capacity(),
        i -> {
          loader.rows().put(loader.values().size(), entries.get(i).row());
          loader.columns().put(loader.values().size(), entries.get(i).column());
          loader
              .values()
              .add(
                  ScalarLayout.LITTLE_ENDIAN, Bytes.littleEndian(entries.get(i).value(), Fr.BYTES));
        },
        loader::submit);
    return loader.finish();
  }
}
