package dev.zkspark.table;

import dev.zkspark.table.SampleFile.Packing;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** One way to store rows of every primitive type, with nulls, lists and structs. */
record NestedFile(CompressionCodecName codec, WriterVersion version, Packing packing) {
  static final int ROWS = 90;

  private static final String FIELDS =
      """
      required fixed_len_byte_array(5) id;
      optional boolean flag;
      optional int64 time (TIMESTAMP(MICROS, true));
      optional int32 small (INTEGER(8, false));
      optional group tags (LIST) { repeated group list { optional binary element (STRING); } }
      repeated group parts {
        required float weight;
        repeated boolean marks;
        optional group more { repeated double sizes; optional int96 old; }
      }
      """;

  static Stream<NestedFile> all() {
    return SampleFile.all()
        .map(flat -> new NestedFile(flat.codec(), flat.version(), flat.packing()))
        .distinct();
  }

  Path write(Path file, boolean checksums) {
    Random random = new Random(1);
    return ParquetFixture.write(
        file,
        FIELDS,
        builder ->
            builder
                .withCompressionCodec(codec)
                .withWriterVersion(version)
                .withDictionaryEncoding(packing == Packing.DICTIONARY)
                .withByteStreamSplitEncoding(packing == Packing.SPLIT)
                .withByteStreamSplitEncoding("id", packing == Packing.SPLIT)
                .withPageWriteChecksumEnabled(checksums)
                .withRowGroupRowCountLimit(60)
                .withMinRowCountForPageSizeCheck(1)
                .withPageRowCountLimit(20),
        ROWS,
        // Some pages hold only nulls.
        (record, row) -> fill(record, random, row / 20 == 1));
  }

  private static void fill(Group record, Random random, boolean sparse) {
    for (Type field : record.getType().getFields()) {
      int count =
          switch (field.getRepetition()) {
            case REQUIRED -> 1;
            case OPTIONAL -> sparse || random.nextInt(4) == 0 ? 0 : 1;
            case REPEATED -> sparse ? 0 : random.nextInt(4);
          };
      for (int i = 0; i < count; i++) {
        if (field.isPrimitive()) {
          add(record, field.asPrimitiveType(), new Random(random.nextInt(6) * 7919));
        } else {
          fill(record.addGroup(field.getName()), random, sparse);
        }
      }
    }
  }

  private static void add(Group record, PrimitiveType field, Random random) {
    String name = field.getName();
    switch (field.getPrimitiveTypeName()) {
      case BOOLEAN -> record.add(name, random.nextBoolean());
      case INT32 -> record.add(name, random.nextInt(256));
      case INT64 -> record.add(name, random.nextLong());
      case FLOAT -> record.add(name, random.nextFloat());
      case DOUBLE -> record.add(name, random.nextDouble());
      case BINARY -> record.add(name, "tag".repeat(random.nextInt(5)));
      case INT96 -> record.add(name, Binary.fromConstantByteArray(Reading.bytes(random, 12)));
      case FIXED_LEN_BYTE_ARRAY ->
          record.add(name, Binary.fromConstantByteArray(Reading.bytes(random, 5)));
    }
  }
}
