package dev.zkspark.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.table.ParquetParts.Page;
import dev.zkspark.table.SampleFile.Packing;
import dev.zkspark.testing.Damage;
import dev.zkspark.testing.Outcome;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Lengths, counts and depths that would exhaust the memory or the stack of a trusting reader. */
class FalseCountsTest {
  private static final int ID = 0;
  private static final int FLAG = 1;
  private static final int TIME = 2;
  private static final int TAGS = 4;

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("t.parquet");
  }

  /** An unknown field, and then structures, lists, sets or maps, each inside the one before. */
  @ParameterizedTest
  @ValueSource(strings = {"fc:fc", "f9:19", "fa:1a", "fb:013b00"})
  void endlessNestingInHeaderOrFooter(String fieldAndLevel) throws IOException {
    String[] halves = fieldAndLevel.split(":", -1);
    byte[] nested = hex(halves[0] + halves[1].repeat(100_000));
    assertRowsRefused("header cannot be parsed", p -> first(p, ID).onHeaderBytes = old -> nested);
    assertRowsRefused("footer cannot be parsed", p -> p.onFooterBytes = old -> nested);
  }

  /** The schema's list, the writer's name, and an unknown field of bytes. */
  @ParameterizedTest
  @ValueSource(strings = {"29fc", "68", "f8"})
  void longListOrStringInFooter(String field) throws IOException {
    byte[] footer = hex(field + Reading.hex(Damage.varint(90_000_000)));
    assertRowsRefused("footer cannot be parsed", p -> p.onFooterBytes = old -> footer);
  }

  @Test
  void footerAsLongAsALargeFile() throws IOException {
    try (RandomAccessFile sparse = new RandomAccessFile(file().toFile(), "rw")) {
      sparse.seek(1 << 28);
      sparse.write(hex("0000000f" + "50415231"));
    }
    assertRefused("footer cannot be parsed", () -> Reading.rows(file(), Reading.POINTS));
  }

  @Test
  void negativeCountOfChildren() throws IOException {
    assertRowsRefused(
        "negative count",
        p -> p.onFooter = footer -> footer.getSchema().get(0).setNum_children(-1));
  }

  @Test
  void endlessNestingInSchema() throws IOException {
    SchemaElement group =
        new SchemaElement("g").setRepetition_type(FieldRepetitionType.REQUIRED).setNum_children(1);
    assertRowsRefused(
        "nested more than 100",
        p -> p.onFooter = footer -> footer.getSchema().addAll(1, Collections.nCopies(9000, group)));
  }

  @Test
  void longPackedRunOfLevels() throws IOException {
    byte[] levels = hex("04000000" + "ffffff7f");
    assertRowsRefused("ends before", p -> first(p, FLAG).changeBody(old -> levels));
  }

  @Test
  void levelThatTheColumnCannotHave() throws IOException {
    // Twenty rows that start no list, which are then said to continue one.
    byte[] tooDeep = hex("02000000" + "2800" + "02000000" + "2807");
    assertRowsRefused("deeper than its column", p -> first(p, TAGS).changeBody(old -> tooDeep));
    byte[] continued = hex("02000000" + "2801" + "02000000" + "2800");
    assertRowsRefused("middle of a list", p -> first(p, TAGS).changeBody(old -> continued));
  }

  @Test
  void listsOfMoreRowsThanTheirGroup() throws IOException {
    byte[] allNull = hex("02000000" + "7e00" + "02000000" + "7e00");
    assertRowsRefused("more rows than", p -> first(p, TAGS).changeBody(old -> allNull));
  }

  @Test
  void largeDictionary() throws IOException {
    assertRowsRefused(
        "ends before",
        p -> p.chunks.get(TIME).get(0).header.getDictionary_page_header().setNum_values(1 << 28));
  }

  @Test
  void storedSizeThatTheOtherContradicts() throws IOException {
    assertRowsRefused("sizes disagree", p -> first(p, ID).header.setUncompressed_page_size(1));
  }

  @ParameterizedTest
  @ValueSource(ints = {100 << 20, Integer.MAX_VALUE})
  void largeExpansion(int size) throws IOException {
    writeScalars(10);
    damage(
        parts -> {
          parts.pages().get(0).header.setUncompressed_page_size(size);
          parts.onFooter = ParquetDamage::allowAnySize;
        });
    assertRefused("cannot be decompressed", () -> Reading.all(file(), Reading.SCALARS));
  }

  @Test
  void largeExpansionMayBeTrue() {
    int rows = 300_000;
    writeScalars(rows);
    Slice last = Reading.rows(file(), Reading.SCALARS).slice(new RowRange(rows - 1, rows));
    assertEquals(
        List.of(ScalarLayout.BIG_ENDIAN + ":" + "ab".repeat(32)),
        Reading.show(last, Reading.SCALARS));
  }

  /** As one page, of equal values. */
  private void writeScalars(int rows) {
    ParquetFixture.write(
        file(),
        "required binary scalar;",
        builder ->
            builder
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withDictionaryEncoding(false)
                .withPageSize(1 << 24)
                .withPageRowCountLimit(rows),
        Collections.nCopies(rows, hex("ab".repeat(32))));
  }

  private void assertRowsRefused(String cause, Consumer<ParquetParts> change) throws IOException {
    new NestedFile(CompressionCodecName.UNCOMPRESSED, WriterVersion.PARQUET_1_0, Packing.DICTIONARY)
        .write(file(), false);
    damage(change);
    assertRefused(cause, () -> Reading.copy(file(), NestedFile.ROWS));
  }

  private void damage(Consumer<ParquetParts> change) throws IOException {
    ParquetParts parts = new ParquetParts(Files.readAllBytes(file()));
    change.accept(parts);
    Files.write(file(), parts.assemble());
  }

  private void assertRefused(String cause, Supplier<?> reading) {
    Outcome<?> outcome = Outcome.of(file(), reading);
    assertTrue(outcome.isRefused(), "it was read");
    assertTrue(outcome.refusal().cause().contains(cause), outcome.refusal().message());
  }

  /** A leaf's first page of values. */
  private static Page first(ParquetParts parts, int leaf) {
    return parts.chunks.get(leaf).stream()
        .filter(page -> page.header.isSetData_page_header())
        .findFirst()
        .orElseThrow();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
