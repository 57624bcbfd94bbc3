package dev.zkspark.table.scan;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.spark.Origin;
import dev.zkspark.spark.Packed;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.Columns;
import dev.zkspark.table.Key;
import dev.zkspark.table.Role;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.scan.ShuffledColumn.ColumnCargo;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.spark.api.java.JavaRDD;

/**
 * A slice whose rows came through shuffles, one for each column. It holds no file or other
 * resource, and so is its own cursor.
 */
final class ShuffledSlice implements Slice, RowCursor {
  private final RowRange range;
  private final byte[] packedLocator;
  private final Map<Role, ShuffledColumn> columns = new EnumMap<>(Role.class);

  private ShuffledSlice(RowRange range, byte[] packedLocator) {
    this.range = range;
    this.packedLocator = packedLocator;
  }

  /** The indexes must have passed the survey of {@link IndexOrder}. */
  static JavaRDD<Slice> shuffle(Rows stored, List<RowRange> ranges) {
    Columns columns = stored.columns();
    long total = stored.count();
    ranges.forEach(range -> Objects.checkFromToIndex(range.start(), range.end(), total));
    List<ColumnCargo> cargoes = new ArrayList<>();
    if (columns.points() != null) {
      cargoes.add(new ColumnCargo(Role.POINT, columns.points().slotBytes()));
    }
    if (columns.scalars() != null) {
      cargoes.add(new ColumnCargo(Role.SCALAR, ScalarLayout.BYTES));
    }
    byte[] packedLocator = Packed.pack(stored.locator());
    JavaRDD<ShuffledSlice> slices =
        Tasks.distribute(stored.spark(), ranges)
            .map(range -> new ShuffledSlice(range, packedLocator));
    for (ColumnCargo cargo : cargoes) {
      slices =
          slices
              .zip(TileShuffle.deal(stored, cargo, ranges))
              .map(pair -> pair._1().with(cargo, pair._2(), total));
    }
    return slices.map(slice -> slice);
  }

  private ShuffledSlice with(ColumnCargo cargo, Tiles tiles, long total) {
    columns.put(cargo.role(), new ShuffledColumn(tiles, cargo, range.start(), total));
    return this;
  }

  @Override
  public RowRange range() {
    return range;
  }

  @Override
  public RowCursor open() {
    return this;
  }

  @Override
  public void readPoints(EncodedColumn<PointLayout> target, int rows) {
    Objects.requireNonNull(columns.get(Role.POINT)).read(target, PointLayout.values(), rows);
  }

  @Override
  public void readScalars(EncodedColumn<ScalarLayout> target, int rows) {
    Objects.requireNonNull(columns.get(Role.SCALAR)).read(target, ScalarLayout.values(), rows);
  }

  @Override
  public void readIndexes(long[] target, int rows) {
    throw new IllegalStateException("position order gives points and scalars only");
  }

  @Override
  public void readKeys(Key[] target, int rows) {
    throw new IllegalStateException("position order gives points and scalars only");
  }

  @Override
  public Origin origin(Role role, long row) {
    return ((Rows.Locator) Packed.unpack(packedLocator)).origin(role, range.start() + row);
  }

  @Override
  public void close() {}
}
