package dev.zkspark.cuda;

import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.WindowCost;
import dev.zkspark.compute.Windows;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * What a set of bases keeps beside its points.
 *
 * @param bits the windows' width, or 0 if nothing is kept. Otherwise each further window w has a
 *     table of 2^(w bits) times each point, so that all windows can share one set of buckets.
 * @param lookUp whether there is a {@link LookupTable} too
 */
record Precomputation(int bits, boolean lookUp) {
  static final Precomputation NONE = new Precomputation(0, false);

  /** Costs count additions. A table's entry costs one inversion, and a doubling for each bit. */
  private static final double INVERSION_COST = 7;

  /** A lookup entry costs an addition, and a share of an inversion. */
  private static final double LOOKUP_ENTRY_COST = 6;

  /** Another bit would double the memory to save a twelfth of the additions. */
  private static final int MAX_LOOKUP_BITS = 10;

  /** With a lookup table, one thread computes a whole MSM. Longer MSMs are faster in buckets. */
  private static final int MOST_LOOKED_UP_TERMS = 128;

  /** What costs least over all the uses, of what fits in {@code room} bytes. */
  static Precomputation cheapest(BasesSpec spec, long room) {
    if (spec.count() == 0) {
      return NONE;
    }
    boolean mayLookUp = spec.sums() > 1 && spec.count() / spec.sums() <= MOST_LOOKED_UP_TERMS;
    Precomputation best = NONE;
    for (int bits = Windows.MIN_BITS; bits <= Windows.MAX_BITS; bits++) {
      for (boolean lookUp : List.of(false, mayLookUp && bits <= MAX_LOOKUP_BITS)) {
        Precomputation option = new Precomputation(bits, lookUp);
        if (option.cost(spec) < best.cost(spec)
            && option.bytes(spec) <= room
            && option.shiftedPoints(spec.count()) <= PairRounds.MAX_POINTS) {
          best = option;
        }
      }
    }
    return best;
  }

  /**
   * Shares {@code room} bytes among several sets. Each starts with all that it can use. Then, while
   * they take too much together, the set that loses least time for each byte takes a smaller
   * choice.
   */
  static List<BasesPlan> share(List<BasesSpec> sets, long room) {
    List<BasesPlan> plans = new ArrayList<>(sets.stream().map(set -> plan(set, room)).toList());
    while (plans.stream().mapToLong(BasesPlan::bytes).sum() > room) {
      Optional<BasesPlan> yielding =
          plans.stream()
              .filter(plan -> plan.bytes() > NONE.bytes(plan.spec()))
              .min(Comparator.comparingDouble(Precomputation::lossPerByte));
      if (yielding.isEmpty()) {
        break;
      }
      BasesPlan plan = yielding.get();
      plans.set(plans.indexOf(plan), plan(plan.spec(), plan.bytes() - 1));
    }
    return plans;
  }

  private static BasesPlan plan(BasesSpec spec, long room) {
    return new BasesPlan(spec, cheapest(spec, room).bytes(spec));
  }

  private static double lossPerByte(BasesPlan plan) {
    BasesSpec spec = plan.spec();
    Precomputation smaller = cheapest(spec, plan.bytes() - 1);
    double loss = smaller.cost(spec) - cheapest(spec, plan.bytes()).cost(spec);
    return loss / (plan.bytes() - smaller.bytes(spec));
  }

  /** The number of windows' tables. The bases themselves are the lowest window's. */
  int tables() {
    return bits == 0 ? 1 : Windows.total(bits);
  }

  /** The number of points in all the windows' tables. */
  long shiftedPoints(int size) {
    return (long) size * tables();
  }

  /** The size of all that is kept. The driver allocates no empty block. */
  long bytes(BasesSpec spec) {
    long points = shiftedPoints(spec.count()) + lookupEntries(spec.count());
    return Math.max(1, points) * Sizes.affine(spec.group());
  }

  private long lookupEntries(int size) {
    return lookUp ? shiftedPoints(size) << (bits - 1) : 0;
  }

  /** The cost of building the tables, and of all the MSMs that are expected. */
  private double cost(BasesSpec spec) {
    int size = spec.count();
    double building =
        (shiftedPoints(size) - size) * (bits + INVERSION_COST)
            + lookupEntries(size) * LOOKUP_ENTRY_COST;
    return building + (double) spec.expectedUses() * spec.sums() * msmCost(spec);
  }

  private double msmCost(BasesSpec spec) {
    int terms = spec.count() / spec.sums();
    if (bits == 0) {
      int best = WindowCost.bestBits(Device.GPU, spec.group(), terms, Long.MAX_VALUE);
      return WindowCost.cost(terms, best);
    }
    return lookUp ? (double) terms * tables() : WindowCost.costWithTables(terms, bits);
  }
}
