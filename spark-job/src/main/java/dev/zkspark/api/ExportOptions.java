package dev.zkspark.api;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What kind of file to export, and how strictly to read the table. Immutable. */
public final class ExportOptions {
  final Format format;
  final PointCheck check;
  final ValueEncoding values;
  final boolean reduceScalars;

  private ExportOptions(Builder builder) {
    format = builder.format;
    check = builder.check;
    values =
        new ValueEncoding(
            builder.group, builder.pointEncoding, builder.compressed, builder.scalarEncoding);
    reduceScalars = builder.reduceScalars;
    Arguments.require(
        format == Format.RAW || format == Format.HEX, "only raw and hex files can be exported");
    values.check(format);
  }

  /** The defaults, which write a table's scalars big-endian. */
  public static ExportOptions of(Format format) {
    return builder(format).build();
  }

  /** Starts from the defaults for {@link Format#RAW} or {@link Format#HEX}. */
  public static Builder builder(Format format) {
    return new Builder(Objects.requireNonNull(format));
  }

  /** Its encodings are those of the file. The {@link Table} has its own. */
  public static final class Builder {
    private final Format format;
    private PointCheck check = PointCheck.SUBGROUP;
    private @Nullable Group group;
    private @Nullable PointEncoding pointEncoding;
    private boolean compressed;
    private ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;
    private boolean reduceScalars;

    private Builder(Format format) {
      this.format = format;
    }

    /** Writes the table's points, which are of this group, rather than its scalars. */
    public Builder group(Group group) {
      this.group = Objects.requireNonNull(group);
      return this;
    }

    /**
     * How to write points. The default is the curve's: {@link PointEncoding#ZCASH} or {@link
     * PointEncoding#GNARK}.
     */
    public Builder toPointEncoding(PointEncoding encoding) {
      this.pointEncoding = Objects.requireNonNull(encoding);
      return this;
    }

    /** How to write scalars. The default is big-endian. Only text can be decimal. */
    public Builder toScalarEncoding(ScalarEncoding encoding) {
      this.scalarEncoding = Objects.requireNonNull(encoding);
      return this;
    }

    /** Whether to compress points, in an encoding that can. */
    public Builder compressed(boolean compressed) {
      this.compressed = compressed;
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

    /**
     * The options set so far.
     *
     * @throws IllegalArgumentException if they contradict each other, or the format
     */
    public ExportOptions build() {
      return new ExportOptions(this);
    }
  }
}
