package dev.zkspark.pairing;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.CurveParameters;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.field.Fp2;
import java.math.BigInteger;
import java.util.List;

/** What the pairing does differently on a BLS12 curve and on a BN curve. */
abstract sealed class Family {
  /** The curve's parameter. */
  final BigInteger z;

  /** (w^i)^p is w^i times element i: (xi + u)^(i (p - 1) / 6). */
  private final long[][] frobeniusFactors = new long[6][];

  Family(Curve curve) {
    z = curve.parameters().z();
    Fp2 field = new Fp2(curve.baseField());
    long[] nonResidue = field.constant(BigInteger.valueOf(curve.parameters().xi()), BigInteger.ONE);
    long[] step =
        field.power(nonResidue, curve.baseField().modulus().divide(BigInteger.valueOf(6)));
    frobeniusFactors[0] = field.constant(BigInteger.ONE);
    for (int i = 1; i < frobeniusFactors.length; i++) {
      frobeniusFactors[i] = field.zero();
      field.multiply(frobeniusFactors[i], frobeniusFactors[i - 1], step);
    }
  }

  static Family of(Curve curve) {
    return switch (curve) {
      case BLS12_381 -> Bls12.BLS12_381;
      case BN254 -> Bn.BN254;
    };
  }

  /** The multiple of G2's point to which the Miller loop leads. */
  abstract BigInteger loopCount();

  /** The points that are added after the loop, each giving one more line. */
  abstract List<Affine> closingPoints(Affine q);

  /** The twist decides at which powers of w the terms of a line stand. */
  abstract Fp12 timesLine(Fp12 f, MillerPoint.Line line);

  /** f to the power (p^4 - p^2 + 1) / r, times a constant that r does not divide. */
  abstract Fp12 hardPart(Fp12 f);

  /** f^p. */
  final Fp12 frobenius(Fp12 f) {
    return f.frobenius(frobeniusFactors);
  }

  /** A point (x, y) of G2 stands for (x / w^2, y / w^3) on G1's curve: an M-twist. */
  private static final class Bls12 extends Family {
    static final Family BLS12_381 = new Bls12();

    Bls12() {
      super(Curve.BLS12_381);
    }

    /** z is negative. Ignoring its sign inverts every pairing alike. */
    @Override
    BigInteger loopCount() {
      return z.abs();
    }

    @Override
    List<Affine> closingPoints(Affine q) {
      return List.of();
    }

    @Override
    Fp12 timesLine(Fp12 f, MillerPoint.Line line) {
      return f.times023(line.constant(), line.ofX(), line.ofY());
    }

    /**
     * Three times the exponent is (z - 1)^2 (z + p) (z^2 + p^2 - 1) + 3: Hayashida, Hayasaka and
     * Teruya, https://eprint.iacr.org/2020/875.
     */
    @Override
    Fp12 hardPart(Fp12 f) {
      BigInteger belowZ = z.subtract(BigInteger.ONE);
      Fp12 a = f.cyclotomicPower(belowZ).cyclotomicPower(belowZ);
      Fp12 b = a.cyclotomicPower(z).times(frobenius(a));
      Fp12 c = b.cyclotomicPower(z).cyclotomicPower(z).times(frobenius(frobenius(b)));
      return c.times(b.conjugate()).times(f.cyclotomicSquare()).times(f);
    }
  }

  /** A point (x, y) of G2 stands for (x w^2, y w^3) on G1's curve: a D-twist. */
  private static final class Bn extends Family {
    static final Family BN254 = new Bn();

    Bn() {
      super(Curve.BN254);
    }

    @Override
    BigInteger loopCount() {
      return CurveParameters.polynomial(z, 6, 2);
    }

    /** psi(Q) and -psi^2(Q), since 6z + 2 + p - p^2 + p^3 is a multiple of r. */
    @Override
    List<Affine> closingPoints(Affine q) {
      GroupLaw law = new GroupLaw(Curve.BN254.g2());
      Affine once = law.endomorphismOf(q);
      Affine twice = law.endomorphismOf(once);
      law.field().negate(twice.y, twice.y);
      return List.of(once, twice);
    }

    @Override
    Fp12 timesLine(Fp12 f, MillerPoint.Line line) {
      return f.times013(line.ofY(), line.ofX(), line.constant());
    }

    /**
     * With l = 12 z^3 + 6 z^2 + 6 z, a multiple of the exponent is (l + 6 z^2 + 1) + (l - 2z) p + l
     * p^2 + (l - 2z - 1) p^3: Fuentes-Castaneda, Knapp and Rodriguez-Henriquez, "Faster hashing to
     * G2", SAC 2011, section 4.1.
     */
    @Override
    Fp12 hardPart(Fp12 f) {
      Fp12 twoZ = f.cyclotomicPower(z).cyclotomicSquare();
      Fp12 sixZ = twoZ.cyclotomicSquare().times(twoZ);
      Fp12 sixZ2 = sixZ.cyclotomicPower(z);
      Fp12 ofP2 = sixZ2.cyclotomicSquare().cyclotomicPower(z).times(sixZ2).times(sixZ);
      Fp12 ofP = ofP2.times(twoZ.conjugate());
      Fp12 ofP3 = ofP.times(f.conjugate());
      Fp12 higher = frobenius(frobenius(frobenius(ofP3).times(ofP2)).times(ofP));
      return higher.times(ofP2).times(sixZ2).times(f);
    }
  }
}
