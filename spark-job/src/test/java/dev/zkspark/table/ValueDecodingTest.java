package dev.zkspark.table;

import static dev.zkspark.table.Reading.cell;
import static dev.zkspark.table.Reading.hex;
import static dev.zkspark.table.Reading.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.spark.BadInput;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How bytes, text and numbers become staged points and scalars. */
class ValueDecodingTest {
  private static final BigInteger R =
      new BigInteger("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16);
  private static final String TEXT = "binary scalar (STRING)";

  @TempDir Path folder;
  private final Random random = new Random(1);

  private List<String> read(String field, Columns columns, List<?> values) {
    Path file = ParquetFixture.write(folder.resolve("t"), "required " + field + ";", values);
    return Reading.all(file, columns);
  }

  private static Columns scalars(ScalarEncoding encoding, boolean reduce) {
    return Columns.NONE.withScalars("scalar", Curve.BLS12_381, encoding, reduce);
  }

  private static List<String> residues(List<?> numbers) {
    return numbers.stream()
        .map(number -> "BIG_ENDIAN:%064x".formatted(new BigInteger(number.toString()).mod(R)))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"binary point (STRING)", "binary point"})
  void hexPointsMayVaryInCasePrefixSpacingAndLength(String field) {
    byte[] full = Reading.bytes(random, 96);
    byte[] compressed = Reading.bytes(random, 48);
    compressed[0] = (byte) 0x97;
    String expanded = cell(PointLayout.UNCOMPRESSED, full);
    String packed = cell(PointLayout.COMPRESSED, compressed);
    assertEquals(
        List.of(expanded, packed, expanded, packed, packed),
        read(
            field,
            Reading.POINTS,
            List.of(
                hex(full),
                hex(compressed),
                "0X" + hex(full).toUpperCase(Locale.ROOT),
                " 0x" + hex(compressed) + "\r\n",
                hex(compressed))));
  }

  @Test
  void binaryPointsMayMixLengths() {
    List<byte[]> points = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 200; row++) {
      PointLayout layout = PointLayout.values()[random.nextInt(2)];
      points.add(Reading.bytes(random, layout.bytes(Group.BLS12_381_G2)));
      expected.add(cell(layout, points.get(row)));
    }
    Columns columns = Columns.NONE.withPoints("point", Group.BLS12_381_G2, PointEncoding.ZCASH);
    assertEquals(expected, read("binary point", columns, points));
  }

  @ParameterizedTest
  @CsvSource({"EIP2537, EIP2537", "MONTGOMERY, MONTGOMERY", "LITTLE_ENDIAN, LITTLE_ENDIAN"})
  void encodingChoosesTheLayout(PointEncoding encoding, PointLayout layout) {
    byte[] point = Reading.bytes(random, layout.bytes(Group.BLS12_381_G1));
    Columns columns = Columns.NONE.withPoints("point", Group.BLS12_381_G1, encoding);
    assertEquals(List.of(cell(layout, point)), read("binary point", columns, List.of(point)));
  }

  @ParameterizedTest
  @CsvSource({"128, --point-encoding eip2537", "192, --group g2", "95, 95 bytes", "0, 0 bytes"})
  void pointOfWrongLengthNamesItsRowAndWhatFits(int length, String words) {
    List<byte[]> points = new ArrayList<>(Collections.nCopies(50, new byte[96]));
    points.add(new byte[length]);
    BadInput problem = refusal(() -> read("binary point", Reading.POINTS, points));
    assertEquals(50, problem.row());
    assertTrue(problem.message().contains(words), problem.message());
  }

  @Test
  void onlyBigEndianHexWithPrefixMayBeShort() {
    assertEquals(
        residues(List.of(1, 0xabc, 0, 255)),
        read(TEXT, Reading.SCALARS, List.of("0x1", "0XaBc ", "0x0", "0".repeat(62) + "ff")));
    Columns little = scalars(ScalarEncoding.LE, false);
    byte[] scalar = Reading.bytes(random, 32);
    assertEquals(
        List.of(cell(ScalarLayout.LITTLE_ENDIAN, scalar)),
        read(TEXT, little, List.of(hex(scalar))));
    assertEquals(0, refusal(() -> read(TEXT, little, List.of("0x01"))).row());
  }

  @ParameterizedTest
  @CsvSource({
    "BE, 31415926, --scalar-encoding decimal",
    "BE, -31415926, --scalar-encoding decimal",
    "BE, 0x31415926g, not hex",
    "BE, 0x31415926000000000000000000000000000000000000000000000000000000000, 64 hex digits",
    "DECIMAL, 31415926.0, decimal digits",
    "DECIMAL, 0x31415926, decimal digits",
    "DECIMAL, 3141592600000000000000000000000000000000000000000000000000000000000000000000000,"
        + " --reduce-scalars"
  })
  void badTextIsExplainedButNeverShown(ScalarEncoding encoding, String value, String words) {
    List<String> values = List.of("0".repeat(64), value);
    BadInput problem = refusal(() -> read(TEXT, scalars(encoding, false), values));
    assertEquals(1, problem.row());
    assertTrue(problem.message().contains(words), problem.message());
    assertFalse(problem.message().contains("31415926"), problem.message());
  }

  @ParameterizedTest
  @CsvSource({"BE, ''", "BE, 0x", "DECIMAL, ' '", "DECIMAL, -"})
  void textWithoutDigitsIsNotZero(ScalarEncoding encoding, String value) {
    assertEquals(0, refusal(() -> read(TEXT, scalars(encoding, false), List.of(value))).row());
  }

  @Test
  void binaryThatCouldBeShortHexIsRefused() {
    List<String> values = List.of("0x" + "a".repeat(64), "0x" + "a".repeat(30));
    assertEquals(1, refusal(() -> read("binary scalar", Reading.SCALARS, values)).row());
  }

  @ParameterizedTest
  @CsvSource({"ZCASH, 0", "ZCASH, 1", "EIP2537, 0", "MONTGOMERY, 0", "LITTLE_ENDIAN, 0"})
  void textColumnMayMixRawPointsAndHex(PointEncoding encoding, int place) {
    PointLayout layout = encoding.layouts().get(place);
    List<Object> stored = new ArrayList<>();
    List<String> expected = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      int size = layout.bytes(Group.BLS12_381_G1);
      byte[] point = row == 0 ? new byte[size] : Reading.bytes(random, size);
      stored.add(row % 3 == 2 ? hex(point) : point);
      expected.add(cell(layout, point));
    }
    Columns columns = Columns.NONE.withPoints("point", Group.BLS12_381_G1, encoding);
    assertEquals(expected, read("binary point (STRING)", columns, stored));
  }

  @Test
  void rawPointOfWrongLengthInTextColumnIsCountedInBytes() {
    List<byte[]> points = List.of(Reading.bytes(random, 128));
    String message = refusal(() -> read("binary point (STRING)", Reading.POINTS, points)).message();
    assertTrue(message.contains("128 bytes") && message.contains("eip2537"), message);
  }

  @Test
  void textColumnMayHoldRawScalarsWhoseEndsLookLikeText() {
    List<byte[]> scalars = new ArrayList<>();
    for (int value = 0; value < 256; value++) {
      byte[] first = new byte[32];
      byte[] last = new byte[32];
      byte[] both = Reading.bytes(random, 32);
      first[0] = last[31] = both[0] = both[31] = (byte) value;
      Collections.addAll(scalars, first, last, both);
    }
    assertEquals(
        scalars.stream().map(scalar -> cell(ScalarLayout.LITTLE_ENDIAN, scalar)).toList(),
        read(TEXT, scalars(ScalarEncoding.LE, false), scalars));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "31415926535897932384626433832795",
        "-3141592653589793238462643383279",
        "3.141592653589793238462643383e75",
        "0x31415926535897932384626433832g",
        "31415926 is not available today.",
        "\u00a0314159265358979323846264338327",
        "\u221231415926535897932384626433832",
        "0x31415926535897932384626433832\0"
      })
  void textAsLongAsARawScalarIsNeverTakenForOne(String value) {
    assertEquals(32, value.getBytes(StandardCharsets.UTF_8).length);
    String message = refusal(() -> read(TEXT, Reading.SCALARS, List.of(value))).message();
    assertTrue(message.contains("use a binary column") && !message.contains("31415926"), message);
  }

  @Test
  void theColumnsTypeDecidesBetweenBytesAndSoundText() {
    String digits = "31415926535897932384626433832795";
    String shortHex = digits.substring(2);
    assertEquals(
        residues(List.of(new BigInteger(shortHex, 16))),
        read(TEXT, Reading.SCALARS, List.of("0x" + shortHex)));
    assertEquals(
        residues(List.of(digits)),
        read(TEXT, scalars(ScalarEncoding.DECIMAL, false), List.of(digits)));
    assertEquals(
        List.of(cell(ScalarLayout.BIG_ENDIAN, digits.getBytes(StandardCharsets.UTF_8))),
        read("binary scalar", Reading.SCALARS, List.of(digits)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"fixed_len_byte_array(16) scalar", "binary scalar", TEXT})
  void sixteenBytesAreNotGuessedToBeSignedOrUnsigned(String field) {
    List<byte[]> values = List.of(Arrays.copyOf(new byte[] {7, 0, 16}, 16));
    for (ScalarEncoding encoding : ScalarEncoding.values()) {
      BadInput problem = refusal(() -> read(field, scalars(encoding, false), values));
      assertTrue(problem.cause().endsWith("does not say whether it is signed"), problem.cause());
      assertTrue(problem.hint().startsWith("cast the column to text"), problem.hint());
    }
  }

  @Test
  void wideIntegersAreNamedAsKeysAndIndexesToo() {
    List<byte[]> values = List.of(Arrays.copyOf(new byte[] {-56}, 16));
    for (Columns columns : List.of(Columns.NONE.withKey("k"), Columns.NONE.withIndex("k"))) {
      String message = refusal(() -> read("fixed_len_byte_array(16) k", columns, values)).message();
      assertTrue(message.contains("128-bit integer") && message.contains("cast"), message);
    }
  }

  @Test
  void keysThatAreNoPlainTextAreShownInHex() {
    List<Object> keys = List.of("\u00e9", new byte[] {-23}, new byte[] {'a', '\n'});
    assertEquals(
        List.of("'\u00e9'", "0xe9", "0x610a"),
        read("binary k (STRING)", Columns.NONE.withKey("k"), keys));
  }

  @Test
  void integersAreSignedOrUnsignedWhateverTheEncoding() {
    Columns columns = scalars(ScalarEncoding.MONTGOMERY, false);
    List<Long> longs = List.of(0L, 1L, -1L, Long.MIN_VALUE, Long.MAX_VALUE);
    List<Integer> ints = List.of(0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    assertEquals(residues(longs), read("int64 scalar", columns, longs));
    assertEquals(residues(ints), read("int32 scalar", columns, ints));
    assertEquals(residues(ints), read("int32 scalar (DECIMAL(9,0))", columns, ints));
    assertEquals(
        residues(longs.stream().map(Long::toUnsignedString).toList()),
        read("int64 scalar (INTEGER(64,false))", columns, longs));
    assertEquals(
        residues(ints.stream().map(Integer::toUnsignedString).toList()),
        read("int32 scalar (UINT_32)", columns, ints));
  }

  @Test
  void numbersOfAnySizeAreReducedOnRequest() {
    List<BigInteger> numbers = new ArrayList<>();
    for (int bits = 0; bits < 700; bits++) {
      numbers.add(new BigInteger(bits, random));
      numbers.add(BigInteger.ONE.shiftLeft(bits));
      numbers.add(R.multiply(BigInteger.valueOf(bits / 3)).add(BigInteger.valueOf(bits % 3 - 1)));
    }
    numbers.addAll(numbers.stream().map(BigInteger::negate).toList());
    Columns columns = scalars(ScalarEncoding.DECIMAL, true);
    assertEquals(
        residues(numbers), read(TEXT, columns, numbers.stream().map(Object::toString).toList()));
    assertEquals(
        residues(numbers),
        read(
            "binary scalar (DECIMAL(300,0))",
            columns,
            numbers.stream().map(BigInteger::toByteArray).toList()));
  }

  @Test
  void magnitudeMustOtherwiseBeBelowTheOrder() {
    BigInteger largest = R.subtract(BigInteger.ONE);
    Columns columns = scalars(ScalarEncoding.DECIMAL, false);
    List<String> fine = List.of("+" + largest, "-" + largest, "-0", "0".repeat(100) + "7");
    assertEquals(residues(fine), read(TEXT, columns, fine));
    for (BigInteger number : List.of(R, R.negate())) {
      assertEquals(0, refusal(() -> read(TEXT, columns, List.of(number.toString()))).row());
      List<byte[]> stored = List.of(number.toByteArray());
      assertEquals(0, refusal(() -> read("binary scalar (DECIMAL(80,0))", columns, stored)).row());
    }
  }

  @Test
  void negativeIndexAndMalformedKeyNameTheirRows() {
    Columns index = Columns.NONE.withIndex("index");
    assertEquals(2, refusal(() -> read("int32 index", index, List.of(0, 1, -1))).row());
    List<byte[]> keys = List.of(new byte[] {'a'}, new byte[] {-1});
    assertEquals(1, refusal(() -> read("binary k", Columns.NONE.withKey("k"), keys)).row());
  }

  @Test
  void footerNotesOverrideEncodingsAndFixTheGroup() {
    byte[] point = Reading.bytes(random, 96);
    byte[] scalar = Reading.bytes(random, 32);
    Columns columns =
        scalars(ScalarEncoding.DECIMAL, false)
            .withPoints("point", Group.BLS12_381_G1, PointEncoding.EIP2537);
    assertEquals(
        List.of(
            cell(PointLayout.UNCOMPRESSED, point) + " " + cell(ScalarLayout.BIG_ENDIAN, scalar)),
        Reading.all(marked("1", "g1", point, scalar), columns));
    assertEquals(
        "name a table of g1, or for a command that takes it, use --group g2",
        refusal(() -> Reading.all(marked("1", "g2", point, scalar), columns)).hint());
    assertEquals(
        "use a later zkspark",
        refusal(() -> Reading.all(marked("3", "g1", point, scalar), columns)).hint());
  }

  private Path marked(String format, String group, byte[] point, byte[] scalar) {
    return ParquetFixture.write(
        folder.resolve("t"),
        "required binary point; required binary scalar;",
        builder ->
            builder.withExtraMetaData(Map.of("zkspark.format", format, "zkspark.group", group)),
        List.of(point),
        List.of(scalar));
  }
}
