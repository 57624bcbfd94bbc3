package dev.zkspark.curve;

import dev.zkspark.field.BaseField;
import dev.zkspark.field.ScalarField;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The pairing-friendly curves. Each is one sheet of {@link CurveParameters}. */
public enum Curve {
  BLS12_381("bls12-381", "bls12381", "bls12_381"),
  BN254("bn254", "bn128", "alt_bn128");

  @SuppressWarnings("ImmutableEnumChecker") // List.of never changes.
  private final List<String> names;

  Curve(String... names) {
    this.names = List.of(names);
  }

  /** The curve that goes by this name here or in other tools, in any case. */
  public static Optional<Curve> named(String name) {
    return Arrays.stream(values())
        .filter(curve -> curve.names.contains(name.toLowerCase(Locale.ROOT)))
        .findFirst();
  }

  /** The curve's sheet, which is computed when it is first asked for. */
  public CurveParameters parameters() {
    return switch (this) {
      case BLS12_381 -> Bls12381.PARAMETERS;
      case BN254 -> Bn254.PARAMETERS;
    };
  }

  /** The field of G1's coordinates. */
  public BaseField baseField() {
    return parameters().baseField();
  }

  /** The field of the scalars. */
  public ScalarField scalars() {
    return parameters().scalars();
  }

  /** The number whose powers most tools take for this curve's roots of unity. */
  public int defaultRoot() {
    return parameters().defaultRoot();
  }

  /** How the curve's points are written unless another encoding is asked for. */
  public StandardEncoding encoding() {
    return parameters().encoding();
  }

  /** The group over Fp. */
  public Group g1() {
    return this == BN254 ? Group.BN254_G1 : Group.BLS12_381_G1;
  }

  /** The group over Fp2. */
  public Group g2() {
    return this == BN254 ? Group.BN254_G2 : Group.BLS12_381_G2;
  }

  /** G1 and G2. */
  public List<Group> groups() {
    return List.of(g1(), g2());
  }

  /** The name that users type and that tables store. */
  @Override
  public String toString() {
    return names.get(0);
  }
}
