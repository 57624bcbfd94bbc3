package dev.zkspark.job.convert;

import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.Packed;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.spark.Partitioner;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * One cell of a data column, on its way through the shuffle that joins columns into rows. Keys sort
 * by slot, block, blob, column and file, so a task needs only one row in memory.
 *
 * @param key those five, end to end, all but the file in hex digits
 * @param value the cell, its proof and its {@link #claim}; with {@link #REFUSAL}, a packed refusal
 */
record Cell(String key, ByteBuffer value) {
  /** The key of a record that carries a refusal. It sorts first, so it is read before any cell. */
  static final String REFUSAL = "";

  // Where each field of the key ends.
  private static final int SLOT_END = 16;
  private static final int BLOCK_END = SLOT_END + 64;
  private static final int BLOB_END = BLOCK_END + 4;
  private static final int COLUMN_END = BLOB_END + 2;

  private static final int CLAIM_START = Blobs.CELL_BYTES + Blobs.POINT_BYTES;

  /** Sends all cells of a block to one task. */
  static final class ByBlock extends Partitioner {
    private static final long serialVersionUID = 1L;
    private final int partitions;

    ByBlock(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object key) {
      return Math.floorMod(StringUtils.left((String) key, BLOCK_END).hashCode(), partitions);
    }
  }

  /** The shuffle's records for a column that is in the file {@code name}. */
  static Iterator<Tuple2<String, byte[]>> records(Sidecar.Column column, String name) {
    HexFormat hex = HexFormat.of();
    byte[] root = new byte[column.root().remaining()];
    column.root().get(0, root);
    String block = hex.toHexDigits(column.slot()) + hex.formatHex(root);
    String place = hex.toHexDigits((byte) column.index()) + name;
    return IntStream.range(0, column.cells().size())
        .mapToObj(
            blob -> new Tuple2<>(block + hex.toHexDigits((short) blob) + place, pack(column, blob)))
        .iterator();
  }

  private static byte[] pack(Sidecar.Column column, int blob) {
    List<ByteBuffer> commitments = column.commitments();
    ByteBuffer commitment = commitments == null ? ByteBuffer.allocate(0) : commitments.get(blob);
    return ByteBuffer.allocate(CLAIM_START + Integer.BYTES + commitment.remaining())
        .put(column.cells().get(blob).duplicate())
        .put(column.proofs().get(blob).duplicate())
        .putInt(column.cells().size())
        .put(commitment.duplicate())
        .array();
  }

  /** Reads a record of the shuffle. If that is a refusal, throws its exception instead. */
  static Cell of(Tuple2<String, byte[]> record) {
    if (record._1().equals(REFUSAL)) {
      Packed.unpack(record._2());
    }
    return new Cell(record._1(), ByteBuffer.wrap(record._2()));
  }

  boolean sameBlock(Cell other) {
    return key.regionMatches(0, other.key, 0, BLOCK_END);
  }

  boolean sameBlob(Cell other) {
    return key.regionMatches(0, other.key, 0, BLOB_END);
  }

  long slot() {
    return HexFormat.fromHexDigitsToLong(key, 0, SLOT_END);
  }

  long blob() {
    return HexFormat.fromHexDigitsToLong(key, BLOCK_END, BLOB_END);
  }

  int column() {
    return HexFormat.fromHexDigits(key, BLOB_END, COLUMN_END);
  }

  /** The path in the archive of the cell's file. */
  String name() {
    return key.substring(COLUMN_END);
  }

  ByteBuffer bytes() {
    return value.slice(0, Blobs.CELL_BYTES);
  }

  ByteBuffer proof() {
    return value.slice(Blobs.CELL_BYTES, Blobs.POINT_BYTES);
  }

  /** What all columns must agree on: the block's number of blobs, and this blob's commitment. */
  ByteBuffer claim() {
    return value.slice(CLAIM_START, value.limit() - CLAIM_START);
  }

  @Nullable ByteBuffer commitment() {
    int start = CLAIM_START + Integer.BYTES;
    return value.limit() == start ? null : value.slice(start, Blobs.POINT_BYTES);
  }
}
