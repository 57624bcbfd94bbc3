package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.BatchSession;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rows of many MSMs, in no order, whose points are drawn from one list of bases. */
record Batch(Group group, List<Term> terms, int[] keys, int[] positions) {
  /** Each row's key is one of {@code usedKeys}. */
  static Batch random(Group group, List<Term> bases, int rows, int... usedKeys) {
    Random random = new Random(rows);
    int[] keys = random.ints(rows, 0, usedKeys.length).map(i -> usedKeys[i]).toArray();
    int[] positions = random.ints(rows, 0, bases.size()).toArray();
    List<Term> terms =
        IntStream.of(positions)
            .mapToObj(
                position ->
                    new Term(bases.get(position).log(), Term.random(group, random).scalar()))
            .toList();
    return new Batch(group, terms, keys, positions);
  }

  /**
   * Changes each key's last scalar so that the key's sum is a small multiple of the generator,
   * which the reference computes quickly. No base may be infinity.
   */
  Batch withSmallSums() {
    List<Term> changed = new ArrayList<>(terms);
    rowsByKey()
        .forEach(
            (key, rows) -> {
              int last = rows.get(rows.size() - 1);
              int log = terms.get(last).log();
              BigInteger others =
                  Term.logOfSum(rows.subList(0, rows.size() - 1).stream().map(terms::get).toList());
              BigInteger r = ModR.of(group).r();
              BigInteger missing = BigInteger.valueOf(key + 1).subtract(others);
              changed.set(
                  last,
                  new Term(log, missing.multiply(BigInteger.valueOf(log).modInverse(r)).mod(r)));
            });
    return new Batch(group, changed, keys, positions);
  }

  void submitTo(BatchSession session, Route route) {
    assertTrue(session.capacity() >= terms.size(), "the session grants too few rows for this test");
    if (route == Route.BATCH) {
      Sessions.submit(session, Term.rows(group, terms), row -> keys[row]);
    } else {
      Sessions.submit(session, Term.rows(group, terms), row -> keys[row], row -> positions[row]);
    }
  }

  /** Checks the first {@code keyCount} sums of a session that holds exactly these batches. */
  static void assertSums(BatchSession session, int keyCount, Batch... batches) {
    List<List<Term>> termsOfKey =
        Stream.<List<Term>>generate(ArrayList::new).limit(keyCount).toList();
    for (Batch batch : batches) {
      for (int row = 0; row < batch.keys.length; row++) {
        termsOfKey.get(batch.keys[row]).add(batch.terms.get(row));
      }
    }
    List<Point> sums = session.sums(keyCount);
    assertEquals(keyCount, sums.size());
    for (int key = 0; key < keyCount; key++) {
      assertEquals(
          Term.sum(batches[0].group, termsOfKey.get(key)),
          Affine.from(sums.get(key)),
          "key " + key);
    }
  }

  private Map<Integer, List<Integer>> rowsByKey() {
    return IntStream.range(0, keys.length).boxed().collect(Collectors.groupingBy(row -> keys[row]));
  }
}
