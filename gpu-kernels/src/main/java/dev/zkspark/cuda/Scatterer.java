package dev.zkspark.cuda;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointSpec;
import java.util.Objects;

/** Takes in one column, of points or of scalars, and puts each row at its place in an array. */
final class Scatterer {
  private final Workspace workspace;
  private final ColumnSpec spec;
  private final int elementBytes;
  private final Intake intake;
  private final Address decodedPoints;
  private final Address positions;
  private final Address array;
  private final int arraySize;
  private long rowsPlaced;

  /** Whether the pending rows were appended, and so came without positions. */
  private boolean appended;

  /** Works in chunks of {@code capacity} rows. */
  Scatterer(
      Workspace workspace,
      Arena arena,
      int capacity,
      ColumnSpec spec,
      Address array,
      int arraySize) {
    this.workspace = workspace;
    this.spec = spec;
    this.array = array;
    this.arraySize = arraySize;
    elementBytes = spec.kind().bytes();
    intake =
        new Intake(
            workspace,
            arena,
            capacity,
            Intake.Columns.of(spec),
            () -> checkAccumulator(arena, capacity));
    decodedPoints = arena.take(spec instanceof PointSpec ? (long) capacity * elementBytes : 0);
    positions = arena.takeInts(capacity);
  }

  Staging newStaging() {
    return intake.newStaging();
  }

  /** Takes the staged rows, for their staged positions. */
  void submit(Staging staging) {
    int rows = makeRoom(staging, false);
    Staging.checkBelow(arraySize, staging.positions(), rows);
    workspace
        .copy()
        .upload(
            staging.positions(), (long) rows * Integer.BYTES, positions.plusInts(intake.pending()));
    intake.receive(staging, rows);
  }

  /** Takes the staged rows, for the positions that their numbers give. */
  void append(Staging staging) {
    int rows = makeRoom(staging, true);
    Objects.checkFromIndexSize(rowsPlaced + intake.pending(), rows, arraySize);
    intake.receive(staging, rows);
  }

  /** Returns when every submitted row is checked and in place. */
  void flush() {
    int rows = intake.pending();
    if (rows > 0) {
      intake.decode(
          decodedPoints,
          rowsPlaced,
          scalars -> place(rows, spec instanceof PointSpec ? decodedPoints : scalars));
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

  /** Flushes unless the staged rows can join the pending ones, and returns their number. */
  private int makeRoom(Staging staging, boolean appending) {
    int rows = (spec instanceof PointSpec ? staging.points() : staging.scalars()).size();
    if (!intake.hasRoomFor(rows) || appending != appended) {
      flush();
    }
    appended = appending;
    return rows;
  }

  private void place(int rows, Address decoded) {
    Stream stream = workspace.compute();
    if (appended) {
      stream.copy(decoded, (long) rows * elementBytes, array.plus(rowsPlaced * elementBytes));
    } else {
      int width = elementBytes / Sizes.THREAD_MOVE;
      Kernel scatter = workspace.scalarKernel("scatterRows");
      stream.launch(scatter, rows * width, rows, width, decoded, positions, array);
    }
  }

  private Accumulator checkAccumulator(Arena arena, int rows) {
    BucketSets rounds = CudaSubgroupCheck.ROUNDS;
    return new Accumulator(
        workspace, arena, ((PointSpec) spec).group(), rows, rounds.sets(), rounds.buckets());
  }
}
