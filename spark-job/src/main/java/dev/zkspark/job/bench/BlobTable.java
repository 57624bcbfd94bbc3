package dev.zkspark.job.bench;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.setup.KnownSetup;
import dev.zkspark.job.kzg.KzgRole;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.output.RowWriter;
import dev.zkspark.table.scan.ParquetTable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.spark.TaskContext;

/** The input of a KZG benchmark: random blobs, each with its index, and all with one z. */
public final class BlobTable {
  static final KnownTau KNOWN = new KnownTau(Blobs.CURVE);
  static final Fr Z = new RandomScalars(Blobs.CURVE, 3).element(0);

  private static final long MOST_TASK_ROWS = 1 << 11;

  private static final List<ColumnType> COLUMNS =
      Stream.of(
              ParquetColumn.integer("index", Long.SIZE, true),
              ParquetColumn.binary("z", Fr.BYTES),
              ParquetColumn.binary("blob", Blobs.BYTES))
          .map(ColumnType::required)
          .toList();

  private final String path;
  private final long rows;
  private final Fr perBlob;

  /** The sum over i of perBlob^i times blob i. */
  private final List<Fr> combined;

  private record Written(Part part, WeightedRows sum) implements Serializable {}

  private BlobTable(String path, long rows, Fr perBlob, List<Fr> combined) {
    this.path = path;
    this.rows = rows;
    this.perBlob = perBlob;
    this.combined = combined;
  }

  /** Writes a table of 2^logSize blobs. */
  public static BlobTable generate(Cluster cluster, Path path, int logSize) {
    long rows = 1L << logSize;
    int tasks = (int) Math.max(Math.min(rows, cluster.slots()), rows / MOST_TASK_ROWS);
    Fr perBlob = Blobs.CURVE.scalars().random();
    try (StagedOutput output =
        StagedOutput.prepareFolder(cluster.spark(), "--keep", path.toString(), false, List.of())) {
      PartFiles parts = output.parts();
      WeightedRows sum = new WeightedRows(Blobs.CURVE.scalars(), Blobs.ELEMENTS);
      List<Part> finished = new ArrayList<>();
      Tasks.run(
          "make blobs",
          Tasks.distribute(cluster.spark(), new RowRange(0, rows).split(tasks)),
          range -> write(range.next(), parts, perBlob),
          (written, task) -> {
            finished.add(written.part());
            sum.add(written.sum());
          });
      output.commit(finished);
      return new BlobTable(path.toString(), rows, perBlob, sum.toList());
    }
  }

  /** Writes the setup of {@link KnownTau}, which the checks assume, in the text format. */
  public static void writeSetup(Cluster cluster, Path file) throws IOException {
    Placement placement = cluster.placement();
    String text =
        Tasks.collect(
                "make a setup",
                Tasks.distribute(cluster.spark(), List.of(KNOWN.tau())),
                tau ->
                    placement.compute(backend -> KnownSetup.forBlobs(backend, tau.next()).toText()))
            .get(0);
    try (OutputStream out =
        Locations.fileSystem(cluster.spark().hadoopConfiguration(), file).create(file)) {
      out.write(text.getBytes(StandardCharsets.US_ASCII));
    }
  }

  /** The number of blobs. */
  public long rows() {
    return rows;
  }

  /** Where the table is. */
  public String path() {
    return path;
  }

  /**
   * Reads a job's output, and returns the names of the wrong columns among {@code products}. Throws
   * instead if the rows' number or order is wrong, or a column that involves a hash.
   */
  public List<String> wrongColumns(Cluster cluster, String output, List<KzgRole> products) {
    ParquetTable table = ParquetTable.open(cluster.spark(), output);
    KnownTau.require(table.rows() == rows, "number of rows");
    return new ProductCheck(cluster.placement(), perBlob, Blobs.CURVE.scalars().random())
        .wrongColumns(cluster, table, products, combined);
  }

  /** A row's first column, which every job carries to its output. */
  static long index(List<Value> row) {
    return BytesUtils.bytesToLong(row.get(0).primitives().get(0));
  }

  static byte[] blob(long index) {
    return new RandomScalars(Blobs.CURVE, 1).encode(index * Blobs.ELEMENTS, Blobs.ELEMENTS);
  }

  private static Written write(RowRange range, PartFiles parts, Fr perBlob) {
    WeightedRows sum = new WeightedRows(Blobs.CURVE.scalars(), Blobs.ELEMENTS);
    try (RowWriter writer = new RowWriter(parts, TaskContext.getPartitionId(), COLUMNS)) {
      for (long index = range.start(); index < range.end(); index++) {
        Tasks.stopIfCancelled();
        byte[] blob = blob(index);
        sum.add(blob, 0, perBlob.pow(index));
        Stream<byte[]> row = Stream.of(BytesUtils.longToBytes(index), Z.toBigEndian(), blob);
        writer.write(List.of(row.map(ByteBuffer::wrap).map(Value::required).toList()));
      }
      return new Written(writer.finish(), sum);
    }
  }
}
