package dev.zkspark.parquet;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joins a row's entries into runs. A blob's 128 proofs so take a few objects and not hundreds, each
 * of which the garbage collector would copy for as long as a batch is held.
 */
final class RunGatherer {
  private static final int NO_VALUE = -1;
  private static final int MOST_BYTES = 1 << 13;

  private final ValueArrays arrays;
  private final ByteBuffer joined = ByteBuffer.allocate(MOST_BYTES);
  private List<Value.Run> runs = new ArrayList<>();
  private int repetition;
  private int definition;
  private int width;
  private int count;

  RunGatherer(ValueArrays arrays) {
    this.arrays = arrays;
  }

  /** Copies an entry: the current one of the values, or none if its levels make it null. */
  void add(int nextRepetition, int nextDefinition, @Nullable Values values) {
    int length = values == null ? NO_VALUE : values.length();
    boolean isAlike =
        nextRepetition == repetition && nextDefinition == definition && length == width;
    if (!isAlike || count == MOST_BYTES || (count + 1L) * length > MOST_BYTES) {
      endRun();
    }
    if (values != null && length >= ValueArrays.SMALLEST_REUSED_BYTES) {
      ByteBuffer own = ByteBuffer.wrap(arrays.take(length));
      values.copyTo(own, 0);
      runs.add(new Value.Run(nextRepetition, nextDefinition, 1, own));
      return;
    }
    if (values != null) {
      values.copyTo(joined, count * length);
    }
    repetition = nextRepetition;
    definition = nextDefinition;
    width = length;
    count++;
  }

  /** The runs of all entries since the last call. */
  List<Value.Run> take() {
    endRun();
    List<Value.Run> taken = runs;
    runs = new ArrayList<>(1);
    return taken;
  }

  private void endRun() {
    if (count > 0) {
      ByteBuffer bytes =
          width == NO_VALUE ? null : ByteBuffer.wrap(Arrays.copyOf(joined.array(), count * width));
      runs.add(new Value.Run(repetition, definition, count, bytes));
      count = 0;
    }
  }
}
