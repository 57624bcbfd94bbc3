package dev.zkspark.job.prepare;

import dev.zkspark.compute.Order;
import dev.zkspark.curve.Group;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Records;
import dev.zkspark.vector.Fft;
import java.io.Serializable;

/** A list of points in the output, and the unit that is computed, verified and saved. */
sealed interface Block extends Serializable {
  /** The input list that this block is computed from. */
  Records source();

  /** The encoding of the block's points in the output. */
  Encoding.Points encoding();

  /** A name that is unique within the ceremony and valid as a file name. */
  String name();

  long rows();

  /** About how many multiplications of a point by a scalar each row takes. */
  double multiplicationsPerRow();

  default Group group() {
    return encoding().group();
  }

  default long bytes() {
    return rows() * encoding().bytes();
  }

  /** The estimated cost, in scalar multiplications in G1. One in G2 counts as three. */
  default double work() {
    return rows() * multiplicationsPerRow() * (group().degree() == 1 ? 1 : 3);
  }

  /** The inverse FFT of the first 2^logSize points, with infinity for any that the list lacks. */
  record Lagrange(Records source, Encoding.Points encoding, int logSize, int rootBase)
      implements Block {
    @Override
    public String name() {
      return source.name() + "-" + logSize;
    }

    @Override
    public long rows() {
      return 1L << logSize;
    }

    @Override
    public double multiplicationsPerRow() {
      return 1 + logSize / 2.0;
    }

    Fft fft() {
      return new Fft(rootBase, true, group().curve().scalars().one(), Order.NATURAL, Order.NATURAL);
    }

    Records input() {
      return source.prefix(Math.min(rows(), source.count()));
    }
  }

  /** The H query: with n = 2^logSize, row i is point n + i minus point i, for i below n - 1. */
  record Differences(Records source, Encoding.Points encoding, int logSize) implements Block {
    @Override
    public String name() {
      return "h-" + logSize;
    }

    @Override
    public long rows() {
      return distance() - 1;
    }

    /** Subtraction is cheap, so the cost is that of checking the points. */
    @Override
    public double multiplicationsPerRow() {
      return 1;
    }

    long distance() {
      return 1L << logSize;
    }
  }
}
