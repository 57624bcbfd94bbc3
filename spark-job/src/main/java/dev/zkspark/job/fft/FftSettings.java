package dev.zkspark.job.fft;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.WrongUsageException;
import dev.zkspark.vector.Fft;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * The user's choices for an FFT job, other than its tables.
 *
 * @param size the length to which every vector is padded, or {@link #AUTO}
 * @param partitions the number of tasks in a stage, or {@link #AUTO}
 */
public record FftSettings(
    Fft fft, ElementKind kind, boolean checkSubgroup, long size, boolean verify, int partitions) {
  public static final int AUTO = 0;

  /** The largest size on any curve. */
  public static final long MAX_SIZE = 1L << Curve.BLS12_381.scalars().maxLogSize();

  /** Limited because a shuffle among p partitions has p^2 tiles. */
  public static final int MAX_PARTITIONS = 1 << 12;

  /** Checks the size. */
  public FftSettings {
    requireSize(kind.curve(), size);
  }

  /** Throws {@link WrongUsageException} if {@code curve} has no roots of unity of that order. */
  public static void requireSize(Curve curve, long size) {
    if (size > 1L << curve.scalars().maxLogSize()) {
      throw new WrongUsageException("--size " + size + " is too large: " + limit(curve));
    }
  }

  /** A coset's shift as a scalar. Throws {@link WrongUsageException} if it is r or more. */
  public static Fr shift(Curve curve, BigInteger shift) {
    if (shift.compareTo(curve.scalars().modulus()) >= 0) {
      throw new WrongUsageException(
          "the coset's shift must be below the group order r of " + curve);
    }
    return curve.scalars().of(shift);
  }

  /**
   * The log2 of the FFT size for {@code rows} rows. Messages call their vector {@code owner}.
   *
   * @throws BadInputException if no allowed size fits
   */
  int logSize(long rows, String path, String owner) {
    String has = owner + " has " + rows + " rows";
    if (rows > 1L << kind.curve().scalars().maxLogSize()) {
      throw refusal(path, has + ", but " + limit(kind.curve()), null);
    }
    if (size != AUTO && rows > size) {
      throw refusal(path, has + ", which is more than --size " + size, null);
    }
    if (size == AUTO && Long.bitCount(rows) != 1) {
      long next = Math.max(1, Long.highestOneBit(rows) << 1);
      String hint = fft.inputOrder() == Order.NATURAL ? "--size " + next + " pads it" : null;
      throw refusal(path, has + ", which is no power of two", hint);
    }
    return Long.numberOfTrailingZeros(size == AUTO ? rows : size);
  }

  private static BadInputException refusal(String path, String cause, @Nullable String hint) {
    return new BadInputException(BadInput.inFile(path, cause).withHint(hint));
  }

  private static String limit(Curve curve) {
    return curve + " has no FFT of more than 2^" + curve.scalars().maxLogSize();
  }
}
