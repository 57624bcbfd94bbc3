package dev.zkspark.field;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.contract.Published;
import dev.zkspark.curve.Curve;
import java.math.BigInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Group;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FpEncodingTest {
  @Group
  class OnBls12381 extends Properties {
    OnBls12381() {
      super(Curve.BLS12_381);
    }
  }

  @Group
  class OnBn254 extends Properties {
    OnBn254() {
      super(Curve.BN254);
    }
  }

  abstract static class Properties {
    private final BaseField base;
    private final BigInteger p;
    private final int size;

    Properties(Curve curve) {
      base = curve.baseField();
      p = Published.of(curve).p();
      size = Published.of(curve).fpBytes();
    }

    @Provide
    Arbitrary<BigInteger> numbers() {
      return Numbers.below(p);
    }

    @Provide
    Arbitrary<BigInteger> tooLarge() {
      return Numbers.below(BigInteger.ONE.shiftLeft(Byte.SIZE * size).subtract(p)).map(p::add);
    }

    @Property(seed = "1")
    void readsAndWritesOneCoefficient(
        @ForAll FpEncoding encoding, @ForAll("numbers") BigInteger c1) {
      BigInteger stored =
          encoding == FpEncoding.MONTGOMERY ? c1.shiftLeft(Byte.SIZE * size).mod(p) : c1;
      long[] element = new Fp2(base).constant(BigInteger.TEN, BigInteger.TWO);
      assertTrue(encoding.read(base, element, 1, bytes(encoding, stored), 0));
      assertArrayEquals(new Fp2(base).constant(BigInteger.TEN, c1), element);

      byte[] written = new byte[size];
      encoding.write(base, written, 0, element, 1);
      assertArrayEquals(bytes(encoding, stored), written);
    }

    @Property(seed = "2")
    void refusesTheModulusOrMore(
        @ForAll FpEncoding encoding, @ForAll("tooLarge") BigInteger stored) {
      assertFalse(encoding.read(base, new Fp(base).zero(), 0, bytes(encoding, stored), 0));
    }

    private byte[] bytes(FpEncoding encoding, BigInteger stored) {
      return encoding == FpEncoding.BIG_ENDIAN
          ? Numbers.bigEndian(stored, size)
          : Numbers.littleEndian(stored, size);
    }
  }
}
