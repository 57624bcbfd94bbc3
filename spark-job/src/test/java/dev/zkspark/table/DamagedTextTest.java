package dev.zkspark.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.PointStager;
import dev.zkspark.table.values.ScalarStager;
import dev.zkspark.testing.Damage;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Damaged text means what a regular expression and BigInteger say it means, or is refused. */
class DamagedTextTest {
  private static final BigInteger R =
      new BigInteger("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);

  @Provide
  Arbitrary<Damage> damage() {
    return Damage.any();
  }

  @Property(seed = "1", tries = 2000)
  void decimalScalars(@ForAll long seed, @ForAll boolean reduce, @ForAll("damage") Damage damage) {
    Random random = new Random(seed);
    BigInteger number = new BigInteger(256, random).subtract(R);
    byte[] text = damage.to((number + "\r").getBytes(ISO_8859_1));
    assertEquals(
        match("([+-]?[0-9]+)", text)
            .map(BigInteger::new)
            .filter(value -> reduce || value.abs().compareTo(R) < 0)
            .map(value -> "%064x".formatted(value.mod(R))),
        scalar(ScalarEncoding.DECIMAL, reduce, text));
  }

  @Property(seed = "2", tries = 2000)
  void hexScalars(@ForAll long seed, @ForAll("damage") Damage damage) {
    byte[] text = damage.to(hexText(new Random(seed), 32));
    assertEquals(
        match("0[xX](\\p{XDigit}{1,64})", text)
            .or(() -> match("(\\p{XDigit}{64})", text))
            .map(digits -> "%064x".formatted(new BigInteger(digits, 16))),
        scalar(ScalarEncoding.BE, false, text));
  }

  @Property(seed = "3", tries = 2000)
  void hexPoints(@ForAll long seed, @ForAll boolean compressed, @ForAll("damage") Damage damage) {
    byte[] text = damage.to(hexText(new Random(seed), compressed ? 48 : 96));
    PointStager decoder =
        new PointStager(new Columns.Points("p", Group.BLS12_381_G1, PointEncoding.ZCASH));
    EncodedColumn<PointLayout> target = EncodedColumn.onHeap(1, 96);
    assertEquals(
        match("(?:0[xX])?(\\p{XDigit}{96}|\\p{XDigit}{192})", text)
            .map(digits -> digits.toLowerCase(Locale.ROOT)),
        unlessRefused(
            () -> {
              decoder.decode(text, 0, text.length, target);
              int size = PointLayout.values()[target.tags().get(0)].bytes(Group.BLS12_381_G1);
              return Reading.hex(target.slots().array()).substring(0, 2 * size);
            }));
  }

  private static byte[] hexText(Random random, int size) {
    String prefix = random.nextBoolean() ? " 0x" : "";
    return (prefix + Reading.hex(Reading.bytes(random, size)) + "\t").getBytes(ISO_8859_1);
  }

  private static Optional<String> match(String value, byte[] text) {
    Matcher found = Pattern.compile("\\s*" + value + "\\s*").matcher(new String(text, ISO_8859_1));
    return found.matches() ? Optional.of(found.group(1)) : Optional.empty();
  }

  private static Optional<String> scalar(ScalarEncoding encoding, boolean reduce, byte[] text) {
    ScalarStager decoder =
        new ScalarStager(new Columns.Scalars("s", Curve.BLS12_381, encoding, reduce));
    EncodedColumn<ScalarLayout> target = EncodedColumn.onHeap(1, ScalarLayout.BYTES);
    return unlessRefused(
        () -> {
          decoder.decode(text, 0, text.length, target);
          return Reading.hex(target.slots().array());
        });
  }

  private static Optional<String> unlessRefused(Supplier<String> decoding) {
    try {
      return Optional.of(decoding.get());
    } catch (BadValueException e) {
      return Optional.empty();
    }
  }
}
