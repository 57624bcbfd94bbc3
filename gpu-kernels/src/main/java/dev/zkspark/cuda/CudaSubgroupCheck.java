package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;
import java.security.SecureRandom;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds points outside the subgroup, for six additions a point instead of a hundred doublings.
 *
 * <p>Each round deals the points into 2^11 buckets by secret random digits, and tests only the
 * buckets' sums. Wherever the other points fall, a bad one is hidden only by one particular bucket,
 * so bad points survive all six rounds with probability at most 2^-66. Points are tested one by one
 * when they are few, and to name the row once a bucket has failed.
 */
final class CudaSubgroupCheck {
  static final BucketSets ROUNDS = BucketSets.of(new Windows(12, 0, 6));

  /** With no more points than this, testing each is as quick as testing the buckets. */
  static final int MOST_TESTED_DIRECTLY = 1 << 14;

  /** The random words of a row hold 12 bits for each of the six rounds, and a sign. */
  private static final int RANDOM_WORDS = 3;

  private static final int KEY_BYTES = 32;
  private static final SecureRandom RANDOM = new SecureRandom();

  private final Workspace workspace;
  private final Group group;
  private final @Nullable Accumulator accumulator;
  private final Digits digits;
  private final Address buckets;
  private final Address suspicion;

  /** The accumulator must have room for the buckets of {@link #ROUNDS}. */
  CudaSubgroupCheck(
      Workspace workspace,
      Arena arena,
      Group group,
      Supplier<Accumulator> accumulator,
      int maxRows) {
    this.workspace = workspace;
    this.group = group;
    boolean bucketed = maxRows > MOST_TESTED_DIRECTLY;
    this.accumulator = bucketed ? accumulator.get() : null;
    digits = new Digits(arena.takeInts((long) maxRows * RANDOM_WORDS), maxRows);
    buckets = arena.take(bucketed ? ROUNDS.buckets() * Sizes.xyzz(group) : 0);
    suspicion = arena.takeInts(1);
  }

  void check(Address points, int rows, Address firstFault) {
    Address gate = Address.NULL;
    if (rows > MOST_TESTED_DIRECTLY) {
      checkBuckets(points, rows, Objects.requireNonNull(accumulator));
      gate = suspicion;
    }
    workspace
        .compute()
        .launch(
            workspace.card().kernel(group, "checkPoints"), rows, rows, points, gate, firstFault);
  }

  private void checkBuckets(Address points, int rows, Accumulator accumulator) {
    Stream stream = workspace.compute();
    Card card = workspace.card();
    byte[] key = new byte[KEY_BYTES];
    RANDOM.nextBytes(key);
    stream.launch(
        workspace.scalarKernel("drawScalars"),
        rows,
        rows,
        key,
        RANDOM_WORDS,
        digits.words(),
        digits.stride());
    accumulator.clear(ROUNDS, buckets);
    accumulator.add(Terms.paired(rows, points, digits), ROUNDS, buckets);
    stream.fill(suspicion, Integer.BYTES, 0);
    stream.launch(
        card.kernel(group, "checkBuckets"), ROUNDS.buckets(), ROUNDS.buckets(), buckets, suspicion);
  }
}
