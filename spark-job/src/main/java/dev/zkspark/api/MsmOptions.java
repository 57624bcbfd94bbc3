package dev.zkspark.api;

import dev.zkspark.compute.Windows;
import dev.zkspark.job.msm.Alignment;
import dev.zkspark.job.msm.MsmPlan;
import dev.zkspark.job.msm.MsmSettings;
import java.util.Objects;

/** What an MSM computes, and how strictly it reads its input. Immutable. */
public final class MsmOptions {
  final Group group;
  final boolean reduceScalars;
  final boolean checkSubgroup;
  private final Alignment alignment;
  private final MsmPlan.Overrides overrides;

  private MsmOptions(Builder builder) {
    group = builder.group;
    reduceScalars = builder.reduceScalars;
    checkSubgroup = builder.check == PointCheck.SUBGROUP;
    alignment = new Alignment(builder.prefix, builder.scalarsFrom);
    overrides = new MsmPlan.Overrides(builder.baseGroups, builder.windowGroups, builder.windowBits);
  }

  /** The defaults for points of {@code group}. */
  public static MsmOptions of(Group group) {
    return builder(group).build();
  }

  /** Starts from the defaults for points of {@code group}. */
  public static Builder builder(Group group) {
    return new Builder(group);
  }

  MsmSettings on(Curve curve) {
    return new MsmSettings(
        Internals.of(group, curve), checkSubgroup, reduceScalars, alignment, overrides);
  }

  void requireOneTable() {
    if (alignment.prefix() || alignment.scalarsFrom() != 0) {
      throw new IllegalArgumentException("prefix and scalarsFrom need two tables");
    }
  }

  /** Each method throws {@link IllegalArgumentException} for a value out of its range. */
  public static final class Builder {
    private final Group group;
    private PointCheck check = PointCheck.SUBGROUP;
    private boolean reduceScalars;
    private boolean prefix;
    private long scalarsFrom;
    private int baseGroups = MsmPlan.Overrides.AUTO;
    private int windowGroups = MsmPlan.Overrides.AUTO;
    private int windowBits = MsmPlan.Overrides.AUTO;

    private Builder(Group group) {
      this.group = Objects.requireNonNull(group);
    }

    /** What to check of every point. The default is {@link PointCheck#SUBGROUP}. */
    public Builder check(PointCheck check) {
      this.check = Objects.requireNonNull(check);
      return this;
    }

    /** Whether a scalar of r or more is reduced, rather than refused. */
    public Builder reduceScalars(boolean reduceScalars) {
      this.reduceScalars = reduceScalars;
      return this;
    }

    /** With two tables: whether there may be fewer scalars than points. */
    public Builder prefix(boolean prefix) {
      this.prefix = prefix;
      return this;
    }

    /** With two tables: pairs scalar {@code first} + i with point i. */
    public Builder scalarsFrom(long first) {
      Arguments.atLeast("the first scalar's position", first, 0);
      this.scalarsFrom = first;
      return this;
    }

    /** Splits the rows into this many ranges at most. It never changes the result. */
    public Builder baseGroups(int count) {
      Arguments.between("the number of base groups", count, 1, MsmPlan.MAX_BASE_GROUPS);
      this.baseGroups = count;
      return this;
    }

    /** Splits the windows of one MSM into this many ranges at most. It never changes the result. */
    public Builder windowGroups(int count) {
      Arguments.atLeast("the number of window groups", count, 1);
      this.windowGroups = count;
      return this;
    }

    /** The width of one MSM's windows, from 2 to 22. It never changes the result. */
    public Builder windowBits(int bits) {
      Arguments.between("a window's bits", bits, Windows.MIN_BITS, Windows.MAX_BITS);
      this.windowBits = bits;
      return this;
    }

    /** The options set so far. */
    public MsmOptions build() {
      return new MsmOptions(this);
    }
  }
}
