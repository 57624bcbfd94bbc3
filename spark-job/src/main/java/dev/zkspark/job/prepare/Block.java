package dev.zkspark.job.prepare;

import dev.zkspark.compute.Order;
import dev.zkspark.curve.Group;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.lists.Coset;
import dev.zkspark.table.RowRange;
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

  /** A block whose rows need no shuffle, so that tasks can take any ranges of them. */
  sealed interface Rowwise extends Block {
    BlockSlice slice(RowRange rows);

    /** At least that of checking the points. */
    @Override
    default double multiplicationsPerRow() {
      return 1;
    }
  }

  /** A whole list in another encoding. */
  record Recoded(Records source, Encoding.Points encoding) implements Rowwise {
    @Override
    public String name() {
      return source.name() + "-recoded";
    }

    @Override
    public long rows() {
      return source.count();
    }

    @Override
    public BlockSlice slice(RowRange rows) {
      return BlockSlice.of(this, rows);
    }
  }

  /**
   * Row i is scale ratio^i (P_(distance + i) - factor P_i), with infinity for a point that the list
   * lacks.
   */
  record Differences(
      String name,
      Records source,
      Encoding.Points encoding,
      long rows,
      long distance,
      Fr factor,
      Fr scale,
      Fr ratio)
      implements Rowwise {
    /** The H query: with n = 2^logSize, row i is P_(n + i) - P_i, for i below n - 1. */
    static Differences hQuery(Records source, Encoding.Points encoding, int logSize) {
      Fr one = encoding.group().curve().scalars().one();
      long n = 1L << logSize;
      return new Differences("h-" + logSize, source, encoding, n - 1, n, one, one, one);
    }

    /**
     * The powers whose inverse FFT is the half of a Lagrange basis that belongs to the coset {@code
     * own}. With shifts s and t of the two cosets, each of size n, row j is s^-j (P_(n + j) - t^n
     * P_j) / (s^n - t^n): the factor X^n - t^n makes the polynomials vanish on the other coset.
     */
    static Differences onCoset(
        String name, Records source, Encoding.Points encoding, Coset own, Coset other) {
      long n = own.size();
      Fr factor = other.shift().pow(n);
      Fr scale = own.shift().pow(n).subtract(factor).inverse();
      return new Differences(name, source, encoding, n, n, factor, scale, own.shift().inverse());
    }

    @Override
    public BlockSlice slice(RowRange rows) {
      return BlockSlice.of(this, rows);
    }
  }

  /** Half of a Lagrange basis that is too large for one FFT: the inverse FFT of a saved block. */
  record Half(Differences input) implements Block {
    @Override
    public Records source() {
      return input.source();
    }

    @Override
    public Encoding.Points encoding() {
      return input.encoding();
    }

    @Override
    public String name() {
      return input.name() + "-basis";
    }

    @Override
    public long rows() {
      return input.rows();
    }

    @Override
    public double multiplicationsPerRow() {
      return sameTransform().multiplicationsPerRow();
    }

    /** The block that takes the same FFT, of the source itself. */
    Lagrange sameTransform() {
      return new Lagrange(source(), encoding(), Long.numberOfTrailingZeros(rows()), Ptau.ROOT_BASE);
    }
  }
}
