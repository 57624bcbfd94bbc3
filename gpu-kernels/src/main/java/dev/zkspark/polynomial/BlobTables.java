package dev.zkspark.polynomial;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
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
   * Builds the tables, as large as the blobs expected on this back end repay and its memory allows.
   *
   * @param powers at least {@link Blobs#ELEMENTS}
   * @param forCellProofs whether to build the far larger ones that only those need
   */
  public static BlobTables load(
      Backend backend, Powers powers, boolean forCellProofs, long expectedBlobs) {
    Bases bases = powers.points.load(backend, Blobs.ELEMENTS, 1, expectedBlobs);
    try {
      return new BlobTables(
          bases, forCellProofs ? Blobs.FK20.loadTables(backend, powers, expectedBlobs) : null);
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
