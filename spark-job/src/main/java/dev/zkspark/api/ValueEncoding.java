package dev.zkspark.api;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.formats.Encoding;
import dev.zkspark.table.Columns;
import dev.zkspark.table.values.ScalarStager;
import org.jspecify.annotations.Nullable;

/**
 * How a raw or hex file holds its values, by the caller's word.
 *
 * @param group null if the caller gave none, so that the values are scalars
 * @param points null for the curve's default
 */
record ValueEncoding(
    @Nullable Group group,
    @Nullable PointEncoding points,
    boolean compressed,
    ScalarEncoding scalars) {
  /** Whether the caller has said nothing but the defaults. */
  boolean isDefault() {
    return group == null && hasDefaultPoints() && scalars == ScalarEncoding.BIG_ENDIAN;
  }

  /** Refuses choices that contradict each other. */
  void check(Format format) {
    Arguments.require(
        group != null || hasDefaultPoints(),
        "a point encoding or compression needs a group; without one, the values are scalars");
    Arguments.require(
        group == null || scalars == ScalarEncoding.BIG_ENDIAN,
        "with a group the values are points, which have no scalar encoding");
    Arguments.require(
        !compressed || points == null || Internals.of(points).compresses(),
        "only the zcash, gnark and arkworks encodings can be compressed");
    Arguments.require(
        format == Format.HEX || scalars != ScalarEncoding.DECIMAL,
        "decimal scalars are text, so they need the format hex");
  }

  /** Decimal scalars count as big-endian. */
  Encoding records(Curve curve) {
    if (group == null) {
      return new Encoding.Scalars(Internals.of(curve), ScalarStager.layout(Internals.of(scalars)));
    }
    PointLayout layout = Internals.of(points, curve).layouts().get(compressed ? 1 : 0);
    return new Encoding.Points(Internals.of(group, curve), layout);
  }

  Columns column(Curve curve, boolean reduceScalars) {
    return group == null
        ? Columns.NONE.withScalars(
            "scalar", Internals.of(curve), Internals.of(scalars), reduceScalars)
        : Columns.NONE.withPoints("point", Internals.of(group, curve), Internals.of(points, curve));
  }

  private boolean hasDefaultPoints() {
    return !compressed && (points == null || points == PointEncoding.ZCASH);
  }
}
