import static java.nio.charset.StandardCharsets.UTF_8;

import dev.zkspark.api.FrameResult;
import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.api.KzgSetup;
import dev.zkspark.api.Proofs;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.formats.setup.KnownSetup;
import dev.zkspark.protocol.Blobs;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Makes something to practise on, in the current folder: an {@code archive} of six blobs in four
 * blocks, their {@code index}, and the {@code setup.txt} of their proofs. One blob is damaged, and
 * one block has only half of its data columns. Roots, signatures and inclusion proofs are zeros.
 */
public class MakeArchive {
  static final String ROOT = hex(new byte[32]);

  public static void main(String[] args) throws IOException {
    // The secret of this setup is 12345, so anyone can forge its proofs.
    String setup = KnownSetup.forBlobs(new CpuBackend(), Blobs.CURVE.scalars().of(12345)).toText();
    Files.writeString(Path.of("setup.txt"), setup);

    List<Row> rows;
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.ui.enabled", false)
            .config("spark.log.level", "WARN")
            .getOrCreate()) {
      rows = proveAndIndex(spark);
    }
    Files.createDirectories(Path.of("archive/103"));

    // Slot 100: a beacon node's JSON. One bit of the second blob has flipped.
    rows.get(1).<byte[]>getAs("blob")[1000] ^= 1;
    Files.writeString(
        Path.of("archive/100.json"),
        "{\"data\":[%s,%s]}".formatted(json(rows.get(0)), json(rows.get(1))));

    // Slot 101: as base/blob-archiver saves it, gzipped, under the block's root.
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(Path.of("archive", ROOT)))) {
      String block =
          "{\"header\":{\"beacon_block_hash\":\"%s\"},\"blob_sidecars\":{\"data\":[%s]}}";
      out.write(block.formatted(ROOT, json(rows.get(2))).getBytes(UTF_8));
    }

    // Slot 102: a beacon node's SSZ.
    Files.write(Path.of("archive/102.ssz"), ssz(rows.get(3)));

    // Slot 103: data columns, one a file. Every other one is lost.
    for (int column = 1; column < 128; column += 2) {
      Files.writeString(
          Path.of("archive/103/" + column + ".json"), columnJson(column, rows.subList(4, 6)));
    }
  }

  /** Returns the blobs with their proofs, and writes an index with the columns of Xatu's. */
  static List<Row> proveAndIndex(SparkSession spark) {
    Dataset<Row> blobs =
        spark.createDataFrame(
            List.of(
                blob(100, 0), blob(100, 1), blob(101, 0), blob(102, 0), blob(103, 0), blob(103, 1)),
            StructType.fromDDL("slot LONG, blob_index LONG, blob BINARY"));
    KzgOptions options =
        KzgOptions.emit(
                KzgColumn.BLOB,
                KzgColumn.COMMITMENT,
                KzgColumn.VERSIONED_HASH,
                KzgColumn.BLOB_PROOF,
                KzgColumn.CELLS,
                KzgColumn.CELL_PROOFS)
            .build();
    Proofs proofs = ZkSpark.on(spark).proofs();
    try (KzgSetup setup = proofs.setup("setup.txt");
        FrameResult proved = proofs.kzg(setup, Table.of(blobs), options)) {
      proved
          .dataFrame()
          .selectExpr(
              "slot",
              "blob_index",
              "'0x' || lower(hex(versioned_hash)) AS versioned_hash",
              "'0x' || lower(hex(commitment)) AS kzg_commitment",
              "'0x' || lower(hex(blob_proof)) AS kzg_proof")
          .coalesce(1)
          .write()
          .mode("overwrite")
          .parquet("index");
      return proved.dataFrame().collectAsList();
    }
  }

  /** Random bytes. Each scalar starts with a zero, which keeps it below the group order. */
  static Row blob(long slot, long index) {
    byte[] bytes = new byte[131072];
    new Random(10 * slot + index).nextBytes(bytes);
    for (int at = 0; at < bytes.length; at += 32) {
      bytes[at] = 0;
    }
    return RowFactory.create(slot, index, bytes);
  }

  static String json(Row row) {
    return """
        {"index":"%s","blob":"%s","kzg_commitment":"%s","kzg_proof":"%s",
        "signed_block_header":%s,"kzg_commitment_inclusion_proof":%s}"""
        .formatted(
            row.getAs("blob_index"),
            hex(row.getAs("blob")),
            hex(row.getAs("commitment")),
            hex(row.getAs("blob_proof")),
            headerJson(row),
            array(Collections.nCopies(17, new byte[32])));
  }

  static String columnJson(int column, List<Row> block) {
    return """
        {"index":"%s","column":%s,"kzg_commitments":%s,"kzg_proofs":%s,
        "signed_block_header":%s,"kzg_commitments_inclusion_proof":%s}"""
        .formatted(
            column,
            array(block.stream().map(row -> element(row, "cells", column)).toList()),
            array(block.stream().map(row -> row.<byte[]>getAs("commitment")).toList()),
            array(block.stream().map(row -> element(row, "cell_proofs", column)).toList()),
            headerJson(block.get(0)),
            array(Collections.nCopies(4, new byte[32])));
  }

  static String headerJson(Row row) {
    return """
        {"message":{"slot":"%s","proposer_index":"0","parent_root":"%s","state_root":"%s",
        "body_root":"%s"},"signature":"%s"}"""
        .formatted(row.getAs("slot"), ROOT, ROOT, ROOT, hex(new byte[96]));
  }

  /** The fields end to end. The slot is the header's first, and all after it stay zero. */
  static byte[] ssz(Row row) {
    return ByteBuffer.allocate(131928)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(row.<Long>getAs("blob_index"))
        .put(row.<byte[]>getAs("blob"))
        .put(row.<byte[]>getAs("commitment"))
        .put(row.<byte[]>getAs("blob_proof"))
        .putLong(row.<Long>getAs("slot"))
        .array();
  }

  static byte[] element(Row row, String list, int index) {
    return row.<byte[]>getList(row.fieldIndex(list)).get(index);
  }

  static String array(List<byte[]> values) {
    return values.stream().map(MakeArchive::hex).collect(Collectors.joining("\",\"", "[\"", "\"]"));
  }

  static String hex(byte[] bytes) {
    return "0x" + HexFormat.of().formatHex(bytes);
  }
}
