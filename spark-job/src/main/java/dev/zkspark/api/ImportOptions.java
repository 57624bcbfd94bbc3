package dev.zkspark.api;

import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** What kind of file to import, and how strictly to read it. Immutable. */
public final class ImportOptions {

  final Format format;
  final PointCheck check;
  final ValueEncoding values;
  final boolean reduceScalars;
  final OptionalLong offset;
  final OptionalLong count;

  private ImportOptions(Builder builder) {
    format = builder.format;
    check = builder.check;
    values =
        new ValueEncoding(
            builder.group, builder.pointEncoding, builder.compressed, builder.scalarEncoding);
    reduceScalars = builder.reduceScalars;
    offset = builder.offset;
    count = builder.count;
    Arguments.require(
        format == Format.RAW || format == Format.HEX || (values.isDefault() && !reduceScalars),
        "a group, encodings and the reduction of scalars are for the formats raw and hex only");
    Arguments.require(
        format == Format.RAW || (offset.isEmpty() && count.isEmpty()),
        "an offset and a count are for the format raw only");
    values.check(format);
  }

  /** The defaults. With them, {@link Format#RAW} and {@link Format#HEX} hold big-endian scalars. */
  public static ImportOptions of(Format format) {
    return builder(format).build();
  }

  /** Starts from the defaults. */
  public static Builder builder(Format format) {
    return new Builder(Objects.requireNonNull(format));
  }

  /** All but {@link #check} describe a {@link Format#RAW} or {@link Format#HEX} file. */
  public static final class Builder {
    private final Format format;
    private PointCheck check = PointCheck.SUBGROUP;
    private @Nullable Group group;
    private @Nullable PointEncoding pointEncoding;
    private boolean compressed;
    private ScalarEncoding scalarEncoding = ScalarEncoding.BIG_ENDIAN;
    private boolean reduceScalars;
    private OptionalLong offset = OptionalLong.empty();
    private OptionalLong count = OptionalLong.empty();

    private Builder(Format format) {
      this.format = format;
    }

    /**
     * What to check of every point. The default is {@link PointCheck#SUBGROUP}, which a {@link
     * Format#TRUSTED_SETUP} always gets.
     */
    public Builder check(PointCheck check) {
      this.check = Objects.requireNonNull(check);
      return this;
    }

    /** The file holds points of this group, rather than scalars. */
    public Builder group(Group group) {
      this.group = Objects.requireNonNull(group);
      return this;
    }

    /** The default is the curve's: {@link PointEncoding#ZCASH} or {@link PointEncoding#GNARK}. */
    public Builder pointEncoding(PointEncoding encoding) {
      this.pointEncoding = Objects.requireNonNull(encoding);
      return this;
    }

    /** Whether raw points are compressed. In text, each line's length tells. */
    public Builder compressed(boolean compressed) {
      this.compressed = compressed;
      return this;
    }

    /** The default is {@link ScalarEncoding#BIG_ENDIAN}. Only text can be decimal. */
    public Builder scalarEncoding(ScalarEncoding encoding) {
      this.scalarEncoding = Objects.requireNonNull(encoding);
      return this;
    }

    /** Whether a scalar of r or more is reduced, rather than refused. */
    public Builder reduceScalars(boolean reduceScalars) {
      this.reduceScalars = reduceScalars;
      return this;
    }

    /**
     * The bytes of a raw file that come before its first record. Without this, a file that is
     * plainly of another format is refused.
     */
    public Builder offset(long bytes) {
      Arguments.atLeast("the offset", bytes, 0);
      this.offset = OptionalLong.of(bytes);
      return this;
    }

    /** How many records of a raw file to read. Without this, they must fill the file. */
    public Builder count(long records) {
      Arguments.atLeast("the count", records, 0);
      this.count = OptionalLong.of(records);
      return this;
    }

    /**
     * The options set so far.
     *
     * @throws IllegalArgumentException if they contradict each other, or the format
     */
    public ImportOptions build() {
      return new ImportOptions(this);
    }
  }
}
