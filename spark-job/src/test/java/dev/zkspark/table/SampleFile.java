package dev.zkspark.table;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** One way to store the same rows, over several row groups of several pages. */
record SampleFile(
    CompressionCodecName codec,
    WriterVersion version,
    Packing packing,
    boolean optional,
    boolean fixed) {
  static final int ROWS = 700;
  static final Columns COLUMNS =
      Reading.POINTS
          .withScalars("scalar", Curve.BLS12_381, ScalarEncoding.BE, false)
          .withIndex("index")
          .withKey("k");

  /** What parquet-java may use besides its version's default encodings. */
  enum Packing {
    DEFAULT,
    DICTIONARY,
    SPLIT
  }

  static Stream<SampleFile> all() {
    List<SampleFile> files = new ArrayList<>();
    for (CompressionCodecName codec : CompressionCodecName.values()) {
      if (codec == CompressionCodecName.LZO || codec == CompressionCodecName.BROTLI) {
        continue;
      }
      for (WriterVersion version : WriterVersion.values()) {
        for (Packing packing : Packing.values()) {
          for (int flags = 0; flags < 4; flags++) {
            files.add(new SampleFile(codec, version, packing, flags % 2 == 0, flags < 2));
          }
        }
      }
    }
    return files.stream();
  }

  /** Writes the file, and returns its rows as {@link Reading} should show them. */
  List<String> write(Path file, boolean checksums) {
    Random random = new Random(1);
    List<byte[]> points = new ArrayList<>();
    List<byte[]> scalars = new ArrayList<>();
    List<Long> indexes = new ArrayList<>();
    List<String> keys = new ArrayList<>();
    List<String> shown = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      // Repeats make a dictionary worth starting; the later rows then overflow it.
      boolean repeat = row % 300 < 120 && row > 4;
      points.add(repeat ? points.get(random.nextInt(4)) : Reading.bytes(random, 96));
      scalars.add(repeat ? scalars.get(random.nextInt(4)) : Reading.bytes(random, 32));
      indexes.add(repeat ? row % 7 : random.nextLong() >>> 1);
      keys.add("key " + row / 9);
      shown.add(
          String.join(
              " ",
              Reading.cell(PointLayout.UNCOMPRESSED, points.get(row)),
              Reading.cell(ScalarLayout.BIG_ENDIAN, scalars.get(row)),
              indexes.get(row).toString(),
              "'" + keys.get(row) + "'"));
    }
    String fields =
        "%1$s %2$s point; %1$s %3$s scalar; %1$s int64 index; %1$s binary k (STRING);"
            .formatted(
                optional ? "optional" : "required",
                fixed ? "fixed_len_byte_array(96)" : "binary",
                fixed ? "fixed_len_byte_array(32)" : "binary");
    ParquetFixture.write(
        file,
        fields,
        builder -> configure(builder).withPageWriteChecksumEnabled(checksums),
        points,
        scalars,
        indexes,
        keys);
    return shown;
  }

  private ExampleParquetWriter.Builder configure(ExampleParquetWriter.Builder builder) {
    return builder
        .withCompressionCodec(codec)
        .withWriterVersion(version)
        .withDictionaryEncoding(packing == Packing.DICTIONARY)
        .withDictionaryPageSize(2000)
        .withByteStreamSplitEncoding("point", packing == Packing.SPLIT)
        .withByteStreamSplitEncoding("index", packing == Packing.SPLIT)
        .withRowGroupRowCountLimit(300)
        .withMinRowCountForPageSizeCheck(1)
        .withPageRowCountLimit(100);
  }
}
