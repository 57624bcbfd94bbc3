package dev.zkspark.table.frame;

import dev.zkspark.parquet.Values;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.stored.ColumnReader;
import dev.zkspark.table.stored.ColumnarSlice;
import dev.zkspark.table.values.BadValueException;
import dev.zkspark.table.values.StoredColumn;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.spark.TaskContext;

/**
 * One partition of a DataFrame, read while Spark evaluates it, with only one block in memory. Its
 * cursor gives the rows that {@link #advance} has made ready.
 */
public final class FrameStream implements ColumnarSlice {
  /** A back end reports a bad row at most about 2^20 rows late, and its index should name it. */
  private static final int REMEMBERED_ROWS = 5 << 18;

  private final Producer<?> producer;
  private final Columns columns;
  private final FrameColumns kept;
  private final RowBlockBuilder block = new RowBlockBuilder(FrameColumns.COUNT);
  private final Map<Role, Values> values = new EnumMap<>(Role.class);
  private final NavigableMap<Long, long[]> indexesByFirstRow = new TreeMap<>();
  private long ready;
  private long blockEnd;

  FrameStream(Producer<?> producer, Columns columns, FrameColumns kept) {
    this.producer = producer;
    this.columns = columns;
    this.kept = kept;
  }

  /**
   * Makes up to {@code limit} more rows ready, and returns how many, which is none at the end. The
   * caller must then read exactly that many of each column.
   */
  public int advance(int limit) {
    if (ready == blockEnd) {
      nextBlock();
    }
    int count = (int) Math.min(limit, blockEnd - ready);
    ready += count;
    return count;
  }

  /** The rows that have been made ready so far. */
  @Override
  public RowRange range() {
    return new RowRange(0, ready);
  }

  @Override
  public Columns columns() {
    return columns;
  }

  @Override
  public ColumnReader reader(Role role) {
    StoredColumn stored = new StoredColumn(kept.column(role), List.of(), null, false);
    return (rows, decoder) -> {
      Values own = Objects.requireNonNull(values.get(role));
      try {
        decoder.decode(stored, own, 0, rows);
      } catch (BadValueException e) {
        throw e.at(origin(role, blockEnd - block.rows() + own.taken() - 1));
      }
    };
  }

  @Override
  public Origin origin(Role role, long row) {
    Map.Entry<Long, long[]> indexes = indexesByFirstRow.floorEntry(row);
    long index = indexes == null ? -1 : indexes.getValue()[(int) (row - indexes.getKey())];
    return index < 0
        ? kept.at(role, TaskContext.getPartitionId(), row)
        : kept.at(role, index, null);
  }

  private void nextBlock() {
    Tasks.stopIfCancelled();
    block.clear();
    block.fill(producer);
    kept.byRole().keySet().forEach(role -> values.put(role, block.values(role.ordinal())));
    Values indexes = values.get(Role.INDEX);
    if (indexes != null) {
      remember(indexes);
    }
    blockEnd += block.rows();
  }

  private void remember(Values indexes) {
    long[] numbers = new long[block.rows()];
    for (int row = 0; row < numbers.length; row++) {
      indexes.next();
      numbers[row] = indexes.asLong(true);
    }
    indexesByFirstRow.put(blockEnd, numbers);
    indexesByFirstRow.headMap(blockEnd - REMEMBERED_ROWS).clear();
  }
}
