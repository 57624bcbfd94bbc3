package dev.zkspark.known;

import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;

/**
 * Uniform scalars that depend on the seed and the row alone, so that no split of the rows changes
 * them. They are predictable, and no use as secrets.
 *
 * <p>The generator is SplitMix64: Steele, Lea and Flood, "Fast splittable pseudorandom number
 * generators", 2014, with Stafford's 13th mixer.
 */
public final class RandomScalars implements ScalarSource {
  private static final long GOLDEN_GAMMA = 0x9e3779b97f4a7c15L;

  /** A smaller top limb guarantees a scalar below r. Only about 1 in 2^62 is never drawn. */
  private final long topLimbOfR;

  private final ScalarField field;
  private final long seed;

  /** Scalars below the group order of {@code curve}. */
  public RandomScalars(Curve curve, long seed) {
    this.field = curve.scalars();
    this.seed = seed;
    this.topLimbOfR = field.modulus().shiftRight((LIMBS - 1) * Long.SIZE).longValue();
  }

  @Override
  public void get(long row, long[] limbs) {
    long state = mix(mix(seed) + row * GOLDEN_GAMMA);
    do {
      state += GOLDEN_GAMMA;
      limbs[0] = mix(state) >>> Long.numberOfLeadingZeros(topLimbOfR);
    } while (limbs[0] >= topLimbOfR);
    for (int limb = 1; limb < LIMBS; limb++) {
      state += GOLDEN_GAMMA;
      limbs[limb] = mix(state);
    }
  }

  /** The scalar of one row. */
  public Fr element(long row) {
    return field.fromBigEndianReduced(encode(row, 1));
  }

  private static long mix(long state) {
    long z = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
    z = (z ^ (z >>> 27)) * 0x94d049bb133111ebL;
    return z ^ (z >>> 31);
  }
}
