package dev.zkspark.cuda;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.field.Fr;
import org.jspecify.annotations.Nullable;

/**
 * Gives a kernel constant times base^e as a product of one entry from each of a few levels. It is
 * filled again only when it is asked for other powers.
 */
final class PowerTable {
  /** Three levels of this width cover 32 bits, and stay in the cache. */
  private static final int NARROW_LEVEL_BITS = 12;

  /** The kernels' structure of the same name. */
  record View(Address entries, int levels, int levelBits) {
    /** Every power is one. */
    static final View ONE = new View(Address.NULL, 0, 0);

    Struct writeTo(Struct struct) {
      return struct.add(entries).add(levels, levelBits);
    }
  }

  private record Powers(Fr constant, Fr base, int exponentBits) {}

  private final Workspace workspace;
  private final int logCapacity;
  private final Address entries;
  private @Nullable Powers filled;

  /** For exponents of up to 32 bits. */
  PowerTable(Workspace workspace, Arena arena) {
    this(workspace, arena, NARROW_LEVEL_BITS + 1);
  }

  /** Room for 2^logCapacity entries. The more room, the fewer levels, and so products. */
  PowerTable(Workspace workspace, Arena arena, int logCapacity) {
    this.workspace = workspace;
    this.logCapacity = logCapacity;
    entries = arena.take((long) ScalarLayout.BYTES << logCapacity);
  }

  /** For exponents below 2^exponentBits. It spends no product on powers that are all one. */
  View factors(Fr constant, Fr base, int exponentBits) {
    if (!base.isOne()) {
      return powers(constant, base, exponentBits);
    }
    return constant.isOne() ? View.ONE : powers(constant, base, 0);
  }

  /** The plain powers of a root, with at least one level. */
  View powers(Fr root, int exponentBits) {
    return powers(root.field().one(), root, exponentBits);
  }

  private View powers(Fr constant, Fr base, int exponentBits) {
    int levels = 1;
    while ((long) levels << Sizes.ceilDiv(exponentBits, levels) > 1L << logCapacity) {
      levels++;
    }
    int levelBits = Sizes.ceilDiv(exponentBits, levels);
    Powers wanted = new Powers(constant, base, exponentBits);
    if (!wanted.equals(filled)) {
      int count = levels << levelBits;
      workspace
          .compute()
          .launch(
              workspace.transformKernel("fillPowers"),
              count,
              count,
              levelBits,
              constant.toMontgomery(),
              base.toMontgomery(),
              entries);
      filled = wanted;
    }
    return new View(entries, levels, levelBits);
  }
}
