package dev.zkspark.formats.sidecars;

import static dev.zkspark.formats.sidecars.BlockHeader.ROOT_BYTES;
import static dev.zkspark.protocol.Blobs.CELL_BYTES;
import static dev.zkspark.protocol.Blobs.POINT_BYTES;
import static dev.zkspark.storage.UnreadableException.require;

import dev.zkspark.protocol.Blobs;
import dev.zkspark.storage.UnreadableException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the SSZ of Deneb's BlobSidecar, of Fulu's and Gloas's DataColumnSidecar, or of a blob, each
 * alone or as a list. SSZ does not name its type. Columns are known by their first offsets, and the
 * other two by the file's length, which cannot fit both below 2 GiB.
 */
final class SszSidecars implements SidecarSource {
  private static final int SIGNATURE_BYTES = 96;
  private static final int SIGNED_HEADER_BYTES = 2 * Long.BYTES + 3 * ROOT_BYTES + SIGNATURE_BYTES;

  /** The index, blob, commitment, proof, header, and an inclusion proof of 17 hashes. */
  private static final int BLOB_SIDECAR_BYTES =
      Long.BYTES + Blobs.BYTES + 2 * POINT_BYTES + SIGNED_HEADER_BYTES + 17 * ROOT_BYTES;

  /** What precedes the cells: the index, three offsets, the header, and a proof of 4 hashes. */
  private static final int FULU_FIXED_BYTES =
      Long.BYTES + 3 * Integer.BYTES + SIGNED_HEADER_BYTES + 4 * ROOT_BYTES;

  /** What precedes the cells: the index, two offsets, the slot and the block's root. */
  private static final int GLOAS_FIXED_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES + ROOT_BYTES;

  private static final int MOST_COLUMN_BYTES =
      FULU_FIXED_BYTES + Sidecar.MOST_BLOBS * (CELL_BYTES + 2 * POINT_BYTES);

  private final InputStream content;
  private final Iterator<Integer> sizes;
  private final Function<ByteBuffer, Sidecar> decoder;

  /** {@code head} has the first bytes of {@code content}, which has {@code length} in all. */
  SszSidecars(InputStream content, byte[] head, int length) throws IOException {
    this.content = content;
    ByteBuffer start = littleEndian(head);
    if (startsColumn(start, 0)) {
      sizes = List.of(length).iterator();
      decoder = SszSidecars::column;
    } else if (startsColumnList(start)) {
      content.skipNBytes(start.getInt(0));
      sizes = columnSizes(start, length).iterator();
      decoder = SszSidecars::column;
    } else if (length % BLOB_SIDECAR_BYTES == 0) {
      sizes = Collections.nCopies(length / BLOB_SIDECAR_BYTES, BLOB_SIDECAR_BYTES).iterator();
      decoder = SszSidecars::blobSidecar;
    } else if (length % Blobs.BYTES == 0) {
      sizes = Collections.nCopies(length / Blobs.BYTES, Blobs.BYTES).iterator();
      decoder = Sidecar.Blob::bare;
    } else {
      throw new UnreadableException(
          "it is neither JSON nor the SSZ of data columns, and its %s bytes are no whole number of blob sidecars (%s bytes each) or blobs (%s)"
              .formatted(length, BLOB_SIDECAR_BYTES, Blobs.BYTES));
    }
  }

  @Override
  public @Nullable Sidecar next() throws IOException {
    if (!sizes.hasNext()) {
      return null;
    }
    int size = sizes.next();
    require(size <= MOST_COLUMN_BYTES, "a data column is larger than any block's");
    byte[] entry = new byte[size];
    require(content.readNBytes(entry, 0, size) == size, "it ends too soon");
    return decoder.apply(littleEndian(entry));
  }

  /** Whether an index of one byte is here, and then an offset just past a column's fixed part. */
  private static boolean startsColumn(ByteBuffer bytes, int at) {
    if (bytes.limit() < at + Long.BYTES + Integer.BYTES) {
      return false;
    }
    int cells = bytes.getInt(at + Long.BYTES);
    return bytes.getLong(at) >>> Byte.SIZE == 0
        && (cells == FULU_FIXED_BYTES || cells == GLOAS_FIXED_BYTES);
  }

  /** A list starts with the offset of each column, so the first offset also tells their number. */
  private static boolean startsColumnList(ByteBuffer head) {
    int first = head.limit() < Integer.BYTES ? 0 : head.getInt(0);
    return first > 0
        && first <= Blobs.CELLS * Integer.BYTES
        && first % Integer.BYTES == 0
        && startsColumn(head, first);
  }

  private static List<Integer> columnSizes(ByteBuffer head, int length) {
    int first = head.getInt(0);
    List<Integer> sizes = new ArrayList<>();
    for (int at = 0; at < first; at += Integer.BYTES) {
      int start = head.getInt(at);
      int end = at + Integer.BYTES < first ? head.getInt(at + Integer.BYTES) : length;
      require(start < end && end <= length, "it ends too soon, or an offset of its list is wrong");
      sizes.add(end - start);
    }
    return sizes;
  }

  private static Sidecar blobSidecar(ByteBuffer bytes) {
    long index = bytes.getLong();
    ByteBuffer blob = take(bytes, Blobs.BYTES);
    ByteBuffer commitment = take(bytes, POINT_BYTES);
    ByteBuffer proof = take(bytes, POINT_BYTES);
    return new Sidecar.Blob(header(bytes).slot(), index, blob, commitment, proof);
  }

  private static Sidecar column(ByteBuffer bytes) {
    require(startsColumn(bytes, 0), "an entry of its list is no data column");
    long index = bytes.getLong();
    int fixed = bytes.getInt();
    boolean fulu = fixed == FULU_FIXED_BYTES;
    int perBlob = CELL_BYTES + (fulu ? 2 : 1) * POINT_BYTES;
    int blobs = Math.max(0, bytes.limit() - fixed) / perBlob;
    // The lists have one element for each blob, so the length alone decides the other offsets.
    require(
        bytes.limit() == fixed + blobs * perBlob
            && blobs <= Sidecar.MOST_BLOBS
            && bytes.getInt() == fixed + blobs * CELL_BYTES
            && (!fulu || bytes.getInt() == bytes.limit() - blobs * POINT_BYTES),
        "column " + index + " is cut short, or its offsets do not fit its length");
    ByteBuffer lists = bytes.slice(fixed, blobs * perBlob);
    List<ByteBuffer> cells = take(lists, blobs, CELL_BYTES);
    List<ByteBuffer> commitments = fulu ? take(lists, blobs, POINT_BYTES) : null;
    List<ByteBuffer> proofs = take(lists, blobs, POINT_BYTES);
    if (fulu) {
      BlockHeader header = header(bytes);
      return new Sidecar.Column(header.slot(), header.root(), index, cells, proofs, commitments);
    }
    return new Sidecar.Column(bytes.getLong(), take(bytes, ROOT_BYTES), index, cells, proofs, null);
  }

  private static BlockHeader header(ByteBuffer bytes) {
    return new BlockHeader(
        bytes.getLong(),
        bytes.getLong(),
        take(bytes, ROOT_BYTES),
        take(bytes, ROOT_BYTES),
        take(bytes, ROOT_BYTES));
  }

  private static List<ByteBuffer> take(ByteBuffer bytes, int count, int size) {
    return IntStream.range(0, count).mapToObj(each -> take(bytes, size)).toList();
  }

  private static ByteBuffer take(ByteBuffer bytes, int size) {
    ByteBuffer taken = bytes.slice(bytes.position(), size);
    bytes.position(bytes.position() + size);
    return taken;
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }
}
