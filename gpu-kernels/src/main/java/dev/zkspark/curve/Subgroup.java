package dev.zkspark.curve;

import java.math.BigInteger;

/**
 * Tests whether a point of the curve lies in the prime-order subgroup: there alone does the group's
 * {@link Endomorphism} multiply by its eigenvalue, which is far shorter than r. See Scott,
 * https://eprint.iacr.org/2021/1130, and for BN254 El Housni, Guillevic and Piellard,
 * https://eprint.iacr.org/2022/352.
 */
public final class Subgroup {
  private final GroupLaw law;
  private final Jacobian image;
  private final Jacobian multiple;

  /** A test that shares the law's scratch space, and so its thread. */
  public Subgroup(GroupLaw law) {
    this.law = law;
    image = new Jacobian(law.field());
    multiple = new Jacobian(law.field());
  }

  /** Whether the subgroup holds a point, which must be on the curve. */
  public boolean contains(Affine point) {
    if (!law.group().hasCofactor()) {
      return true;
    }
    law.set(multiple, point);
    for (BigInteger factor : law.group().parameters().endomorphism().eigenvalueFactors()) {
      image.set(multiple);
      law.multiply(multiple, image, factor);
    }
    law.set(image, point);
    law.applyEndomorphism(image);
    law.negate(image);
    law.add(multiple, image);
    return multiple.isInfinity();
  }
}
