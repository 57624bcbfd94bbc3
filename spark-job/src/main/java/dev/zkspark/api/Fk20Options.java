package dev.zkspark.api;

import dev.zkspark.job.fk20.Fk20Settings;
import dev.zkspark.protocol.Fk20;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which FK20 proofs to make, and how strictly to read their input. Immutable. */
public final class Fk20Options {
  final boolean reduceScalars;
  private final int cellSize;
  private final @Nullable Integer root;
  private final PointCheck check;

  private Fk20Options(Builder builder) {
    reduceScalars = builder.reduceScalars;
    cellSize = builder.cellSize;
    root = builder.root;
    check = builder.check;
  }

  Fk20Settings on(Curve curve) {
    return new Fk20Settings(
        Internals.of(curve),
        Integer.numberOfTrailingZeros(cellSize),
        Objects.requireNonNullElse(root, Internals.of(curve).defaultRoot()),
        check == PointCheck.SUBGROUP,
        reduceScalars);
  }

  /** Starts from the defaults for cells of so many points: a power of two, of at most 2^22. */
  public static Builder cellSize(int points) {
    Arguments.between("the cell size", points, 1, 1 << Fk20.MAX_LOG_SIZE);
    if (Integer.bitCount(points) != 1) {
      throw new IllegalArgumentException("the cell size must be a power of two, not " + points);
    }
    return new Builder(points);
  }

  /** Each method throws {@link IllegalArgumentException} for a value out of its range. */
  public static final class Builder {
    private final int cellSize;
    private @Nullable Integer root;
    private PointCheck check = PointCheck.SUBGROUP;
    private boolean reduceScalars;

    private Builder(int cellSize) {
      this.cellSize = cellSize;
    }

    /**
     * The root of unity of order n is base^((r - 1) / n). The base is 7 or 5. The default is 7 on
     * BLS12-381, and 5 on BN254.
     */
    public Builder root(int base) {
      this.root = Arguments.rootBase(base);
      return this;
    }

    /** What to check of every power. The default is {@link PointCheck#SUBGROUP}. */
    public Builder check(PointCheck check) {
      this.check = Objects.requireNonNull(check);
      return this;
    }

    /** Whether a coefficient of r or more is reduced, rather than refused. */
    public Builder reduceScalars(boolean reduceScalars) {
      this.reduceScalars = reduceScalars;
      return this;
    }

    /** The options set so far. */
    public Fk20Options build() {
      return new Fk20Options(this);
    }
  }
}
