package dev.zkspark.cuda;

import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarLayout;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes in one column, of points or else of scalars, and puts each row at its place in an array.
 */
final class Scatterer {
  /** What one thread moves. */
  private static final int VECTOR_BYTES = 16;

  private final Workspace workspace;
  private final @Nullable PointSpec spec;
  private final int elementBytes;
  private final Intake intake;
  private final Address decodedPoints;
  private final Address positions;
  private final Address array;
  private final int arraySize;
  private long rowsPlaced;

  /** Works in chunks of {@code capacity} rows. */
  Scatterer(
      Workspace workspace,
      Arena arena,
      int capacity,
      Intake.Columns columns,
      Address array,
      int arraySize) {
    this.workspace = workspace;
    this.array = array;
    this.arraySize = arraySize;
    spec = columns.points();
    elementBytes = spec == null ? ScalarLayout.BYTES : (int) Sizes.affine(spec.group());
    intake =
        new Intake(workspace, arena, capacity, columns, () -> checkAccumulator(arena, capacity));
    decodedPoints = arena.take(spec == null ? 0 : (long) capacity * elementBytes);
    positions = arena.takeInts(capacity);
  }

  Staging newStaging() {
    return intake.newStaging();
  }

  void submit(Staging staging) {
    int rows = (spec == null ? staging.scalars() : staging.points()).size();
    Staging.checkBelow(arraySize, staging.positions(), rows);
    if (!intake.hasRoomFor(rows)) {
      flush();
    }
    workspace
        .copy()
        .upload(
            staging.positions(), (long) rows * Integer.BYTES, positions.plusInts(intake.pending()));
    intake.receive(staging, rows);
  }

  /** Returns when every submitted row is checked and in place. */
  void flush() {
    int rows = intake.pending();
    int width = elementBytes / VECTOR_BYTES;
    if (rows > 0) {
      intake.decode(
          decodedPoints,
          rowsPlaced,
          scalars ->
              workspace
                  .compute()
                  .launch(
                      workspace.card().kernel("scatterRows"),
                      rows * width,
                      rows,
                      width,
                      spec == null ? scalars : decodedPoints,
                      positions,
                      array));
      rowsPlaced += rows;
    }
  }

  long rowsPlaced() {
    return rowsPlaced;
  }

  /** Forgets pending rows, and counts from zero again. */
  void restart() {
    intake.discard();
    rowsPlaced = 0;
  }

  private Accumulator checkAccumulator(Arena arena, int rows) {
    BucketSets rounds = SubgroupCheck.ROUNDS;
    return new Accumulator(
        workspace,
        arena,
        Objects.requireNonNull(spec).group(),
        rows,
        rounds.sets(),
        rounds.buckets());
  }
}
