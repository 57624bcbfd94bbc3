package dev.zkspark.parquet;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/**
 * Gives a reader the arrays for its values. A batch of blobs outlives several garbage collections,
 * each of which copies it, so a caller that works in batches can use the large arrays again.
 */
public final class ValueArrays {
  /** Smaller values cost less to collect than to keep track of. */
  static final int SMALLEST_REUSED_BYTES = 1 << 10;

  private final List<byte[]> lent = new ArrayList<>();
  private final Map<Integer, Queue<byte[]>> idleByLength = new HashMap<>();
  private boolean reusing;

  /**
   * Starts a batch. The caller must be done with all values read so far, since later ones overwrite
   * them. Until the first call, every value gets a new array.
   */
  public void reuse() {
    reusing = true;
    idleByLength.clear();
    for (byte[] array : lent) {
      idleByLength.computeIfAbsent(array.length, length -> new ArrayDeque<>()).add(array);
    }
    lent.clear();
  }

  /** An array of this length, with any content. */
  byte[] take(int length) {
    if (!reusing || length < SMALLEST_REUSED_BYTES) {
      return new byte[length];
    }
    Queue<byte[]> idle = idleByLength.get(length);
    byte[] array = idle == null || idle.isEmpty() ? new byte[length] : idle.remove();
    lent.add(array);
    return array;
  }
}
