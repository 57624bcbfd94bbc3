package dev.zkspark.pairing;

/** A product of pairings: an element of the target group, of order r. */
public final class PairingProduct {
  private final Fp12 value;
  private final Fp12 one;

  PairingProduct(Fp12 value, Fp12 one) {
    this.value = value;
    this.one = one;
  }

  /** Whether it is the identity. */
  public boolean isOne() {
    return value.isEqualTo(one);
  }

  /** This divided by another of the same curve, which costs far less than a pairing. */
  public PairingProduct over(PairingProduct other) {
    return new PairingProduct(value.times(other.value.conjugate()), one);
  }
}
