package dev.zkspark.api;

import dev.zkspark.job.kzg.KzgRole;
import dev.zkspark.job.kzg.KzgSettings;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to verify in rows of blobs, what to compute from them, and where to find them. Immutable.
 */
public final class KzgOptions {
  final KzgSettings settings;
  final boolean markRejects;

  private KzgOptions(Builder builder) {
    Set<KzgRole> products = EnumSet.copyOf(builder.emitted);
    if (products.contains(KzgRole.PROOF)) {
      products.add(KzgRole.Y);
    }
    Set<KzgRole> verified = EnumSet.copyOf(builder.verified);
    if (verified.contains(KzgRole.BLOB)) {
      verified.add(KzgRole.COMMITMENT);
    }
    settings =
        new KzgSettings(
            List.copyOf(products),
            List.copyOf(verified),
            builder.fromCells,
            Map.copyOf(builder.names),
            builder.blobColumn);
    markRejects = builder.markRejects;
    products.add(KzgRole.REASON);
    Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (KzgRole role : products) {
      if (!written.add(settings.outputName(role))) {
        throw new IllegalArgumentException(
            "two new columns cannot both be named '" + settings.outputName(role) + "'");
      }
    }
  }

  /** Starts from the defaults for computing these columns, of which there is at least one. */
  public static Builder emit(KzgColumn... columns) {
    return new Builder().emit(columns);
  }

  /** Starts from the defaults for checking these stored columns: see {@link Builder#verify}. */
  public static Builder verify(KzgColumn... columns) {
    return new Builder().verify(columns);
  }

  /** The options besides the first columns. */
  public static final class Builder {
    private final Set<KzgRole> emitted = EnumSet.noneOf(KzgRole.class);
    private final Set<KzgRole> verified = EnumSet.noneOf(KzgRole.class);
    private final Map<KzgRole, String> names = new EnumMap<>(KzgRole.class);
    private @Nullable String blobColumn;
    private boolean fromCells;
    private boolean markRejects;

    private Builder() {}

    /** Computes these columns too. One that is also verified is replaced. */
    public Builder emit(KzgColumn... columns) {
      emitted.addAll(roles("the number of columns to emit", columns));
      return this;
    }

    /**
     * Checks these stored columns too. A commitment, a versioned hash and cells are checked against
     * the blob, and the blob and each kind of proof against the row's commitment. A row that fails
     * is a bad row.
     */
    public Builder verify(KzgColumn... columns) {
      verified.addAll(roles("the number of columns to verify", columns));
      return this;
    }

    /**
     * Whether rows have {@code cells} in place of a blob: an array of 128, with null for each that
     * is missing. The proofs of any number can be verified. All else takes 64 or more.
     */
    public Builder fromCells(boolean fromCells) {
      this.fromCells = fromCells;
      return this;
    }

    /**
     * Gives another name to a column that is read or written.
     *
     * @param role its usual name: that of a {@link KzgColumn}, or z, y or reason
     */
    public Builder column(String role, String name) {
      List<String> roles = Stream.of(KzgRole.values()).map(KzgRole::column).toList();
      int found = roles.indexOf(role.strip().toLowerCase(Locale.ROOT).replace('-', '_'));
      if (found < 0) {
        throw new IllegalArgumentException(
            "a column's role is one of " + String.join(", ", roles) + ", but not '" + role + "'");
      }
      names.put(KzgRole.values()[found], Arguments.nonEmpty("the column's name", name));
      return this;
    }

    /** Takes blobs from this column. Unlike {@link #column}, it does not name those written. */
    public Builder blobColumn(String name) {
      this.blobColumn = Arguments.nonEmpty("the blob column's name", name);
      return this;
    }

    /**
     * For a DataFrame: whether a bad row stays in the result, with nulls for what it lacks. The
     * result then has a column {@code reason}, which is null for good rows.
     */
    public Builder markRejects(boolean markRejects) {
      this.markRejects = markRejects;
      return this;
    }

    /** The options set so far. */
    public KzgOptions build() {
      return new KzgOptions(this);
    }

    private static List<KzgRole> roles(String count, KzgColumn... columns) {
      Arguments.atLeast(count, columns.length, 1);
      return Stream.of(columns).map(column -> KzgRole.valueOf(column.name())).toList();
    }
  }
}
