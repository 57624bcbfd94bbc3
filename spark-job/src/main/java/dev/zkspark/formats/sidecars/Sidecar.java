package dev.zkspark.formats.sidecars;

import dev.zkspark.protocol.Blobs;
import dev.zkspark.storage.UnreadableException;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One entry of a file. Its sizes have been checked, but none of its scalars or points. */
public sealed interface Sidecar {
  /** MAX_BLOB_COMMITMENTS_PER_BLOCK of the consensus specification. */
  int MOST_BLOBS = 4096;

  /** A blob, and whatever its file says of it. */
  record Blob(
      @Nullable Long slot,
      @Nullable Long index,
      ByteBuffer blob,
      @Nullable ByteBuffer commitment,
      @Nullable ByteBuffer proof)
      implements Sidecar {
    public Blob {
      if (slot != null) {
        requireSlot(slot);
      }
      if (index != null) {
        requireIndex("blob", index, MOST_BLOBS);
      }
    }

    static Blob bare(ByteBuffer blob) {
      return new Blob(null, null, blob, null, null);
    }
  }

  /**
   * Cell number {@code index} of every blob of one block.
   *
   * @param root the block's root
   * @param commitments null from the Gloas fork on
   */
  record Column(
      long slot,
      ByteBuffer root,
      long index,
      List<ByteBuffer> cells,
      List<ByteBuffer> proofs,
      @Nullable List<ByteBuffer> commitments)
      implements Sidecar {
    public Column {
      requireSlot(slot);
      requireIndex("column", index, Blobs.CELLS);
      requireOneEach(index, cells, proofs, "proofs");
      if (commitments != null) {
        requireOneEach(index, cells, commitments, "commitments");
      }
    }
  }

  private static void requireSlot(long slot) {
    UnreadableException.require(slot >= 0, "a slot is 2^63 or more");
  }

  private static void requireIndex(String owner, long index, int limit) {
    if (Long.compareUnsigned(index, limit) >= 0) {
      throw UnreadableException.damaged(
          "a %s's index is %s, but must be below %s"
              .formatted(owner, Long.toUnsignedString(index), limit));
    }
  }

  private static void requireOneEach(long column, List<?> cells, List<?> others, String name) {
    if (others.size() != cells.size()) {
      throw UnreadableException.damaged(
          "column %s has %s cells, but %s %s".formatted(column, cells.size(), others.size(), name));
    }
  }
}
