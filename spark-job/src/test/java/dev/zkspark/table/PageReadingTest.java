package dev.zkspark.table;

import static dev.zkspark.table.Reading.refusal;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.stored.StoredRows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every codec, page version and encoding, whole and damaged. */
class PageReadingTest {
  @TempDir Path folder;

  private Path file() {
    return folder.resolve("t.parquet");
  }

  static Stream<SampleFile> samples() {
    return SampleFile.all();
  }

  static Stream<SampleFile> optionalSamples() {
    return SampleFile.all().filter(SampleFile::optional);
  }

  @ParameterizedTest
  @MethodSource("samples")
  void anyRangeGivesTheRowsThatWereWritten(SampleFile sample) {
    List<String> expected = sample.write(file(), true);
    StoredRows rows = Reading.rows(file(), SampleFile.COLUMNS);
    int[][] ranges = {{0, 700}, {0, 0}, {100, 200}, {150, 151}, {299, 301}, {237, 655}, {700, 700}};
    for (int[] range : ranges) {
      assertEquals(
          expected.subList(range[0], range[1]),
          Reading.show(rows.slice(new RowRange(range[0], range[1])), SampleFile.COLUMNS));
    }
  }

  @ParameterizedTest
  @MethodSource("optionalSamples")
  void damageIsNeverAnythingButBadInput(SampleFile sample) throws IOException {
    sample.write(file(), false);
    byte[] whole = Files.readAllBytes(file());
    Random random = new Random(sample.toString().hashCode());
    int refused = 0;
    for (int trial = 0; trial < 24; trial++) {
      byte[] damaged = whole.clone();
      // Aim at the first page's header, the footer and the rest in turn.
      int[] places = {
        random.nextInt(40), whole.length - 1 - random.nextInt(2500), random.nextInt(whole.length)
      };
      damaged[places[trial % 3]] ^= (byte) (1 + random.nextInt(255));
      Files.write(file(), damaged, StandardOpenOption.WRITE);
      try {
        assertEquals(SampleFile.ROWS, Reading.all(file(), SampleFile.COLUMNS).size());
      } catch (BadInputException e) {
        assertEquals(file().toString(), e.problem().file());
        refused++;
      }
    }
    assertTrue(refused > 0);
  }

  @ParameterizedTest
  @CsvSource({"true, 0", "false, 0", "true, 150"})
  void checksumCatchesOneChangedBit(boolean fixed, int start) throws IOException {
    List<String> rows =
        new SampleFile(
                CompressionCodecName.UNCOMPRESSED,
                WriterVersion.PARQUET_1_0,
                SampleFile.Packing.DEFAULT,
                true,
                fixed)
            .write(file(), true);
    byte[] bytes = Files.readAllBytes(file());
    String point = rows.get(160).split("[: ]", -1)[1];
    bytes[Reading.hex(bytes).indexOf(point) / 2 + 50] ^= 1;
    Files.write(file(), bytes);
    Slice slice = Reading.rows(file(), Reading.POINTS).slice(new RowRange(start, 250));
    BadInput problem = refusal(() -> Reading.show(slice, Reading.POINTS));
    assertTrue(problem.cause().contains("checksum"), problem.message());
  }

  @Test
  void truncatedFileIsBadInput() throws IOException {
    SampleFile.all().findFirst().orElseThrow().write(file(), true);
    byte[] whole = Files.readAllBytes(file());
    StoredRows planned = Reading.rows(file(), Reading.POINTS);
    for (int length : new int[] {0, 4, 11, 12, whole.length / 2, whole.length - 1}) {
      Files.write(file(), Arrays.copyOf(whole, length));
      assertEquals(file().toString(), refusal(() -> Reading.rows(file(), Reading.POINTS)).file());
    }
    Files.write(file(), Arrays.copyOf(whole, whole.length / 2));
    Slice slice = planned.slice(new RowRange(0, SampleFile.ROWS));
    String cause = refusal(() -> Reading.show(slice, Reading.POINTS)).cause();
    assertTrue(cause.contains("the file changed while it was being read"), cause);
  }

  @ParameterizedTest
  @CsvSource({
    "PARQUET_1_0, fixed_len_byte_array(32), false",
    "PARQUET_1_0, binary, true",
    "PARQUET_2_0, fixed_len_byte_array(32), false",
    "PARQUET_2_0, binary, true"
  })
  void nullIsBlamedOnItsRowAndSparesOtherRanges(
      WriterVersion version, String type, boolean dictionary) {
    Random random = new Random(2);
    List<byte[]> scalars = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      scalars.add(row == 100 || row == 141 || row == 299 ? null : Reading.bytes(random, 32));
    }
    ParquetFixture.write(
        file(),
        "optional " + type + " Scalar;",
        builder ->
            builder
                .withWriterVersion(version)
                .withDictionaryEncoding(dictionary)
                .withPageRowCountLimit(100),
        scalars);
    StoredRows rows = Reading.rows(file(), Reading.SCALARS);
    for (long[] startAndNull : new long[][] {{0, 100}, {101, 141}, {142, 299}}) {
      Slice slice = rows.slice(new RowRange(startAndNull[0], 300));
      assertEquals(
          new BadInput(file().toString(), startAndNull[1], "Scalar", "the value is null", null),
          refusal(() -> Reading.show(slice, Reading.SCALARS)));
    }
    assertEquals(
        scalars.subList(142, 299).stream()
            .map(scalar -> Reading.cell(ScalarLayout.BIG_ENDIAN, scalar))
            .toList(),
        Reading.show(rows.slice(new RowRange(142, 299)), Reading.SCALARS));
  }

  @Test
  void compressedPointsOfFixedLengthAreSpreadToTheirSlots() {
    Random random = new Random(3);
    List<byte[]> points = Stream.generate(() -> Reading.bytes(random, 48)).limit(500).toList();
    ParquetFixture.write(file(), "required fixed_len_byte_array(48) point;", points);
    assertEquals(
        points.stream().map(point -> Reading.cell(PointLayout.COMPRESSED, point)).toList(),
        Reading.all(file(), Reading.POINTS));
  }

  @Test
  void hadoopLz4PageMayHoldSeveralBlocks() {
    Random random = new Random(4);
    List<byte[]> points = Stream.generate(() -> Reading.bytes(random, 96)).limit(9000).toList();
    ParquetFixture.write(
        file(),
        "required binary point;",
        builder -> builder.withCompressionCodec(CompressionCodecName.LZ4),
        points);
    assertEquals(
        points.stream().map(point -> Reading.cell(PointLayout.UNCOMPRESSED, point)).toList(),
        Reading.all(file(), Reading.POINTS));
  }
}
