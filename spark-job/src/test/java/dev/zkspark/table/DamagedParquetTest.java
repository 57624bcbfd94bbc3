package dev.zkspark.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.table.ParquetDamage.Target;
import dev.zkspark.table.stored.StoredRows;
import dev.zkspark.testing.Outcome;
import dev.zkspark.testing.ScratchFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** Both readers, of columns and of whole rows, on files that are damaged in any part. */
@PropertyDefaults(shrinking = ShrinkingMode.OFF)
class DamagedParquetTest {
  private static final ScratchFile FILE = ScratchFile.create(".parquet");
  private static final Map<Object, Sound> SOUND = new HashMap<>();

  /** A file with checksums, and what is read from it. */
  private record Sound(byte[] bytes, Function<Path, Object> reader, Object content) {}

  @Property(seed = "1", tries = 1500)
  void columnsAreReadOrRefused(
      @ForAll("flat") SampleFile sample, @ForAll("anywhere") List<ParquetDamage> damage) {
    readWithoutChecksums(sound(sample), damage);
  }

  @Property(seed = "2", tries = 1500)
  void wholeRowsAreCopiedOrRefused(
      @ForAll("nested") NestedFile sample, @ForAll("anywhere") List<ParquetDamage> damage) {
    readWithoutChecksums(sound(sample), damage);
  }

  @Property(seed = "3", tries = 300)
  void checksumsKeepColumnsRight(
      @ForAll("flat") SampleFile sample, @ForAll("inBody") ParquetDamage damage) {
    assertRefusedOrRight(sound(sample), damage);
  }

  @Property(seed = "4", tries = 300)
  void checksumsKeepWholeRowsRight(
      @ForAll("nested") NestedFile sample, @ForAll("inBody") ParquetDamage damage) {
    assertRefusedOrRight(sound(sample), damage);
  }

  @Provide
  Arbitrary<SampleFile> flat() {
    return halfUncompressed(SampleFile.all().toList(), SampleFile::codec);
  }

  @Provide
  Arbitrary<NestedFile> nested() {
    return halfUncompressed(NestedFile.all().toList(), NestedFile::codec);
  }

  @Provide
  Arbitrary<ParquetDamage> inBody() {
    return ParquetDamage.to(Target.BODY);
  }

  @Provide
  Arbitrary<List<ParquetDamage>> anywhere() {
    Arbitrary<ParquetDamage> any = ParquetDamage.to(Target.values());
    return Arbitraries.oneOf(any, any, inBody()).list().ofMinSize(1).ofMaxSize(2);
  }

  /** A codec stops most damage before it reaches the decoders of values. */
  private static <T> Arbitrary<T> halfUncompressed(
      List<T> samples, Function<T, CompressionCodecName> codec) {
    Predicate<T> plain = sample -> codec.apply(sample) == CompressionCodecName.UNCOMPRESSED;
    return Arbitraries.oneOf(
        Arbitraries.of(samples.stream().filter(plain).toList()),
        Arbitraries.of(samples.stream().filter(plain.negate()).toList()));
  }

  private static void readWithoutChecksums(Sound sound, List<ParquetDamage> damage) {
    ParquetParts parts = new ParquetParts(sound.bytes());
    parts.pages().forEach(page -> page.header.unsetCrc());
    damage.forEach(one -> one.apply(parts));
    Statistics.collect(read(sound, parts).isRefused());
    Statistics.coverage(
        share -> {
          share.check(true).percentage(refused -> refused > 30);
          share.check(false).percentage(read -> read > 10);
        });
  }

  private static void assertRefusedOrRight(Sound sound, ParquetDamage damage) {
    ParquetParts parts = new ParquetParts(sound.bytes());
    damage.apply(parts);
    Outcome<Object> outcome = read(sound, parts);
    if (!outcome.isRefused()) {
      assertEquals(sound.content(), outcome.value());
    }
  }

  private static Outcome<Object> read(Sound sound, ParquetParts parts) {
    Path file = FILE.write(parts.assemble());
    return Outcome.of(file, () -> sound.reader().apply(file));
  }

  private static Sound sound(SampleFile sample) {
    return sound(sample, file -> sample.write(file, true), DamagedParquetTest::columns);
  }

  private static Sound sound(NestedFile sample) {
    return sound(
        sample, file -> sample.write(file, true), file -> Reading.hex(Reading.copy(file, 50)));
  }

  private static Sound sound(Object sample, Consumer<Path> writer, Function<Path, Object> reader) {
    return SOUND.computeIfAbsent(
        sample,
        unused -> {
          writer.accept(FILE.write(new byte[0]));
          byte[] bytes = FILE.read();
          return new Sound(
              bytes, reader, reader.apply(FILE.write(new ParquetParts(bytes).assemble())));
        });
  }

  /** As two tasks would, which part in the middle of a page. */
  private static List<String> columns(Path file) {
    StoredRows rows = Reading.rows(file, SampleFile.COLUMNS);
    long middle = rows.count() * 2 / 3;
    List<String> shown = new ArrayList<>();
    for (RowRange range : List.of(new RowRange(middle, rows.count()), new RowRange(0, middle))) {
      shown.addAll(Reading.show(rows.slice(range), SampleFile.COLUMNS));
    }
    return shown;
  }
}
