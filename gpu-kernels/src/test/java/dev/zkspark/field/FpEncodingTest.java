package dev.zkspark.field;

import static dev.zkspark.field.Numbers.P;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class FpEncodingTest {
  @Provide
  Arbitrary<BigInteger> numbers() {
    return Numbers.below(P);
  }

  @Provide
  Arbitrary<BigInteger> tooLarge() {
    return Numbers.below(BigInteger.ONE.shiftLeft(384).subtract(P)).map(P::add);
  }

  @Property(seed = "1")
  void readsAndWritesOneCoefficient(@ForAll FpEncoding encoding, @ForAll("numbers") BigInteger c1) {
    BigInteger stored = encoding == FpEncoding.MONTGOMERY ? c1.shiftLeft(384).mod(P) : c1;
    long[] element = Field.constant(BigInteger.TEN, BigInteger.TWO);
    assertTrue(encoding.read(element, 1, bytes(encoding, stored), 0));
    assertArrayEquals(Field.constant(BigInteger.TEN, c1), element);

    byte[] written = new byte[FpEncoding.BYTES];
    encoding.write(written, 0, element, 1);
    assertArrayEquals(bytes(encoding, stored), written);
  }

  @Property(seed = "2")
  void refusesTheModulusOrMore(@ForAll FpEncoding encoding, @ForAll("tooLarge") BigInteger stored) {
    assertFalse(encoding.read(new Fp().zero(), 0, bytes(encoding, stored), 0));
  }

  private static byte[] bytes(FpEncoding encoding, BigInteger stored) {
    return encoding == FpEncoding.BIG_ENDIAN
        ? Numbers.bigEndian(stored, FpEncoding.BYTES)
        : Numbers.littleEndian(stored, FpEncoding.BYTES);
  }
}
