package dev.zkspark.cpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Field;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class BucketsTest {
  /** Small multiples of one point keep meeting their equals and their opposites. */
  private static final int[] FACTORS = {1, -1, 2, -2, 3, -4};

  @Property(seed = "1", tries = 120)
  void sumsCollidingPoints(
      @ForAll Group group,
      @ForAll @IntRange(min = 1, max = 5) int count,
      @ForAll @IntRange(min = 1, max = 6) int distinctPoints,
      @ForAll @IntRange(max = 10_000) int additions) {
    Field field = new GroupLaw(group).field();
    Affine[] points =
        Arrays.stream(FACTORS).mapToObj(factor -> multiple(group, factor)).toArray(Affine[]::new);
    Buckets buckets = new Buckets(field);
    buckets.reset(count);
    long[] expected = new long[count];
    Random random = new Random(additions);
    for (int i = 0; i < additions; i++) {
      int bucket = random.nextInt(count);
      int choice = random.nextInt(distinctPoints);
      buckets.add(bucket, points[choice]);
      expected[bucket] += FACTORS[choice];
    }
    for (int bucket = 0; bucket < count; bucket++) {
      Affine sum = new Affine(field);
      buckets.get(bucket, sum);
      Affine wanted = multiple(group, expected[bucket]);
      assertArrayEquals(wanted.x, sum.x);
      assertArrayEquals(wanted.y, sum.y);
    }
  }

  private static Affine multiple(Group group, long factor) {
    return Point.generator(group).multiply(group.curve().scalars().of(factor)).toAffine();
  }
}
