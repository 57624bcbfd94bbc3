package dev.zkspark.table;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.Serializable;
import java.util.Objects;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The columns that a job wants from a table, named in any letter case, and how to read them. */
public record Columns(
    @Nullable Points points,
    @Nullable Scalars scalars,
    @Nullable String index,
    @Nullable String key,
    @Nullable Broadcast<KeyLayout> layout)
    implements Serializable {

  /** No columns: the start of a chain of {@code with} calls. */
  public static final Columns NONE = new Columns(null, null, null, null, null);

  /** A column of points. */
  public record Points(String name, Group group, PointEncoding encoding) implements Serializable {
    /** The slot width that fits this encoding, and the points of zkspark's own files. */
    public int slotBytes() {
      return Math.max(
          encoding.layouts().get(0).bytes(group), PointLayout.UNCOMPRESSED.bytes(group));
    }

    /** What a back end must know to stage these points. */
    public PointSpec spec(boolean checkSubgroup) {
      return new PointSpec(group, slotBytes(), checkSubgroup);
    }
  }

  /**
   * A column of scalars.
   *
   * @param reduce whether a number of r or more is reduced rather than refused. Values that arrive
   *     as 32 bytes are staged as they are, so the back end needs this setting too.
   */
  public record Scalars(String name, Curve curve, ScalarEncoding encoding, boolean reduce)
      implements Serializable {
    /** What a back end must know to stage these scalars. */
    public ScalarSpec spec() {
      return new ScalarSpec(curve, reduce);
    }
  }

  /** Adds a column for {@link RowCursor#readPoints}. */
  public Columns withPoints(String name, Group group, PointEncoding encoding) {
    return new Columns(new Points(name, group, encoding), scalars, index, key, layout);
  }

  /** Adds a column for {@link RowCursor#readScalars}. */
  public Columns withScalars(String name, Curve curve, ScalarEncoding encoding, boolean reduce) {
    return new Columns(points, new Scalars(name, curve, encoding, reduce), index, key, layout);
  }

  /** Adds a column for {@link RowCursor#readIndexes}, which also decides position order. */
  public Columns withIndex(String name) {
    return new Columns(points, scalars, name, key, layout);
  }

  /** Adds a column for {@link RowCursor#readKeys}. */
  public Columns withKey(String name) {
    return new Columns(points, scalars, index, name, layout);
  }

  /** Makes {@link RowCursor#readIndexes} read the keys too, and give positions in the layout. */
  public Columns withLayout(Broadcast<KeyLayout> keyLayout) {
    return new Columns(points, scalars, index, key, keyLayout);
  }

  /** Adds the column of a vector's elements, as zkspark's own tables hold it. */
  public Columns withElements(String name, ElementKind kind) {
    return kind instanceof ElementKind.Points of
        ? withPoints(name, of.group(), PointEncoding.standard(kind.curve()))
        : withScalars(name, kind.curve(), ScalarEncoding.BE, false);
  }

  /** What a back end must know to stage the points, or the scalars if no points are wanted. */
  public ColumnSpec elementSpec(boolean checkSubgroup) {
    return points == null ? Objects.requireNonNull(scalars).spec() : points.spec(checkSubgroup);
  }

  /** The name of the column that is wanted for {@code role}, if one is. */
  public @Nullable String name(Role role) {
    return switch (role) {
      case POINT -> points == null ? null : points.name();
      case SCALAR -> scalars == null ? null : scalars.name();
      case INDEX -> index;
      case KEY -> key;
    };
  }
}
