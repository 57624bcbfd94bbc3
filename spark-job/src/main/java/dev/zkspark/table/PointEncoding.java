package dev.zkspark.table;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.spark.WrongUsageException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** How the points of a table or a file are encoded. */
public enum PointEncoding {
  ZCASH(Curve.BLS12_381, PointLayout.UNCOMPRESSED, PointLayout.COMPRESSED),
  GNARK(Curve.BN254, PointLayout.UNCOMPRESSED, PointLayout.COMPRESSED),
  EIP2537(Curve.BLS12_381, PointLayout.EIP2537),
  MONTGOMERY(null, PointLayout.MONTGOMERY),
  LITTLE_ENDIAN(null, PointLayout.LITTLE_ENDIAN),
  ARKWORKS(null, PointLayout.ARKWORKS_UNCOMPRESSED, PointLayout.ARKWORKS_COMPRESSED);

  private final @Nullable Curve onlyCurve;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<PointLayout> layouts;

  PointEncoding(@Nullable Curve onlyCurve, PointLayout... layouts) {
    this.onlyCurve = onlyCurve;
    this.layouts = List.of(layouts);
  }

  /** The default on {@code curve}, in which zkspark writes its own tables. */
  public static PointEncoding standard(Curve curve) {
    return switch (curve) {
      case BLS12_381 -> ZCASH;
      case BN254 -> GNARK;
    };
  }

  /** The uncompressed layout, and then any compressed one. A value's length tells them apart. */
  public List<PointLayout> layouts() {
    return layouts;
  }

  /** Whether points may be compressed. */
  public boolean compresses() {
    return layouts.size() > 1;
  }

  /** Whether the encoding is defined for points of {@code curve}. */
  public boolean serves(Curve curve) {
    return onlyCurve == null || onlyCurve == curve;
  }

  /**
   * This encoding, if it serves {@code curve}.
   *
   * @throws WrongUsageException if it belongs to another curve
   */
  public PointEncoding on(Curve curve) {
    if (!serves(curve)) {
      throw new WrongUsageException(
          "the encoding %s is for --curve %s, but the job's curve is %s, which has %s"
              .formatted(this, onlyCurve, curve, standard(curve)));
    }
    return this;
  }

  /** The name that users type. */
  @Override
  public String toString() {
    return this == LITTLE_ENDIAN ? "le" : name().toLowerCase(Locale.ROOT);
  }
}
