package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.PointSpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What one back end keeps of a setup, for any number of {@link BlobBatch}es to share. */
public final class BlobTables implements AutoCloseable {
  private final Bases powers;
  private final @Nullable Bases cells;

  private BlobTables(Bases powers, @Nullable Bases cells) {
    this.powers = powers;
    this.cells = cells;
  }

  /**
   * The sets of bases that the tables are.
   *
   * @param forCellProofs whether to include the far larger set that only those need
   */
  public static List<BasesSpec> sets(boolean forCellProofs, long expectedBlobs) {
    BasesSpec powers =
        BasesSpec.of(PointSpec.of(Blobs.CURVE.g1(), false), Blobs.ELEMENTS, expectedBlobs);
    return forCellProofs ? List.of(powers, Blobs.FK20.tables(expectedBlobs)) : List.of(powers);
  }

  /** Builds the tables by plans for {@link #sets}, from {@link Blobs#ELEMENTS} powers or more. */
  public static BlobTables load(Backend backend, Powers powers, List<BasesPlan> plans) {
    Bases bases = powers.points.load(backend, plans.get(0));
    try {
      return new BlobTables(
          bases, plans.size() > 1 ? Blobs.FK20.loadTables(backend, powers, plans.get(1)) : null);
    } catch (RuntimeException | Error e) {
      bases.close();
      throw e;
    }
  }

  Bases powers() {
    return powers;
  }

  Bases cells() {
    return Objects.requireNonNull(cells, "the tables were not built for cell proofs");
  }

  int pointsEach() {
    return cells == null ? 1 : Blobs.CELLS;
  }

  @Override
  public void close() {
    powers.close();
    if (cells != null) {
      cells.close();
    }
  }
}
