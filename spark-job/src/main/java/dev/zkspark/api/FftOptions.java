package dev.zkspark.api;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.job.fft.FftSettings;
import dev.zkspark.vector.Fft;
import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which FFT to take, and how strictly to read its input. Immutable. */
public final class FftOptions {
  final @Nullable Group group;
  final boolean reduceScalars;
  private final boolean inverse;
  private final @Nullable Integer root;
  private final BigInteger shift;
  private final Order inputOrder;
  private final Order outputOrder;
  private final long size;
  private final boolean verify;
  private final int partitions;
  private final PointCheck check;

  private FftOptions(Builder builder) {
    if (builder.size != FftSettings.AUTO && builder.inputOrder != Order.NATURAL) {
      throw new IllegalArgumentException("only input in natural order can be padded to a size");
    }
    group = builder.group;
    reduceScalars = builder.reduceScalars;
    inverse = builder.inverse;
    root = builder.root;
    shift = builder.shift;
    inputOrder = builder.inputOrder;
    outputOrder = builder.outputOrder;
    size = builder.size;
    verify = builder.verify;
    partitions = builder.partitions;
    check = builder.check;
  }

  /** Refuses a size or a shift that is too large for {@code curve}. */
  FftSettings on(Curve curve) {
    dev.zkspark.curve.Curve own = Internals.of(curve);
    Fft fft =
        new Fft(
            Objects.requireNonNullElse(root, own.defaultRoot()),
            inverse,
            FftSettings.shift(own, shift),
            Internals.of(inputOrder),
            Internals.of(outputOrder));
    ElementKind kind =
        group == null
            ? new ElementKind.Scalars(own)
            : new ElementKind.Points(Internals.of(group, curve));
    return new FftSettings(fft, kind, check == PointCheck.SUBGROUP, size, verify, partitions);
  }

  /** Starts from the defaults for an FFT over scalars. */
  public static Builder overScalars() {
    return new Builder(null);
  }

  /** Starts from the defaults for an FFT over points of {@code group}. */
  public static Builder overPoints(Group group) {
    return new Builder(Objects.requireNonNull(group));
  }

  /**
   * Each method throws {@link IllegalArgumentException} for a value out of its range. So does the
   * job, for a size or a shift that is too large for its curve.
   */
  public static final class Builder {
    /** A job compares the shift with the order of its own curve. */
    private static final BigInteger LARGEST_ORDER =
        Internals.of(Curve.BLS12_381).scalars().modulus();

    private final @Nullable Group group;
    private boolean inverse;
    private @Nullable Integer root;
    private BigInteger shift = BigInteger.ONE;
    private Order inputOrder = Order.NATURAL;
    private Order outputOrder = Order.NATURAL;
    private long size = FftSettings.AUTO;
    private boolean verify;
    private int partitions = FftSettings.AUTO;
    private PointCheck check = PointCheck.SUBGROUP;
    private boolean reduceScalars;

    private Builder(@Nullable Group group) {
      this.group = group;
    }

    /** Whether to go from evaluations to coefficients, which includes dividing by the size. */
    public Builder inverse(boolean inverse) {
      this.inverse = inverse;
      return this;
    }

    /**
     * The root of unity of order n is base^((r - 1) / n). The base is 7 or 5. The default is 7 on
     * BLS12-381, and 5 on BN254.
     */
    public Builder root(int base) {
      this.root = Arguments.rootBase(base);
      return this;
    }

    /** The evaluations are at {@code shift} times the roots of unity. It is from 1 to r - 1. */
    public Builder coset(BigInteger shift) {
      if (shift.signum() <= 0 || shift.compareTo(LARGEST_ORDER) >= 0) {
        throw new IllegalArgumentException(
            "the coset's shift must be above zero, and below the group order r");
      }
      this.shift = shift;
      return this;
    }

    /** How the input's positions are arranged. The default is {@link Order#NATURAL}. */
    public Builder inputOrder(Order order) {
      this.inputOrder = Objects.requireNonNull(order);
      return this;
    }

    /** How the output's positions are arranged. The default is {@link Order#NATURAL}. */
    public Builder outputOrder(Order order) {
      this.outputOrder = Objects.requireNonNull(order);
      return this;
    }

    /**
     * Pads input in natural order with zeros, to a power of two of at most 2^32, or on BN254 2^28.
     */
    public Builder size(long size) {
      Arguments.between("the size", size, 1, FftSettings.MAX_SIZE);
      if (Long.bitCount(size) != 1) {
        throw new IllegalArgumentException("the size must be a power of two, not " + size);
      }
      this.size = size;
      return this;
    }

    /**
     * Whether to check the output against the input before it is committed. If that fails, the job
     * throws {@link WrongResultException}.
     */
    public Builder verify(boolean verify) {
      this.verify = verify;
      return this;
    }

    /**
     * The tasks of each stage, as far as the size and memory allow. It never changes the result.
     */
    public Builder partitions(int count) {
      Arguments.between("the number of partitions", count, 1, FftSettings.MAX_PARTITIONS);
      this.partitions = count;
      return this;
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

    /** The options set so far. */
    public FftOptions build() {
      return new FftOptions(this);
    }
  }
}
