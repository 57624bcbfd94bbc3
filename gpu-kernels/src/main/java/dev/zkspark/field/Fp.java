package dev.zkspark.field;

import java.math.BigInteger;

/** The integers modulo p: the coordinates of G1. */
public final class Fp extends Field {
  /** The field of degree 1 over {@code base}. */
  public Fp(BaseField base) {
    super(base, 1);
  }

  @Override
  public void add(long[] out, long[] a, long[] b) {
    base.add(out, 0, a, 0, b, 0);
  }

  @Override
  public void subtract(long[] out, long[] a, long[] b) {
    base.subtract(out, 0, a, 0, b, 0);
  }

  @Override
  public void multiply(long[] out, long[] a, long[] b) {
    base.multiply(out, 0, a, 0, b, 0);
  }

  @Override
  public void square(long[] out, long[] a) {
    multiply(out, a, a);
  }

  /** BigInteger's extended gcd takes less time than the power a^(p - 2). */
  @Override
  public void invert(long[] out, long[] a) {
    byte[] plain = new byte[base.bytes()];
    FpEncoding.BIG_ENDIAN.write(base, plain, 0, a, 0);
    copy(out, isZero(a) ? a : base.element(new BigInteger(1, plain).modInverse(base.modulus())));
  }

  @Override
  public void frobenius(long[] out, long[] a) {
    copy(out, a);
  }

  /** a^((p + 1) / 4), which is a square root because p is 3 modulo 4. */
  @Override
  long[] rootCandidate(long[] a) {
    return power(a, base.modulus().add(BigInteger.ONE).shiftRight(2));
  }
}
