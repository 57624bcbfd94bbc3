package dev.zkspark.job.setup;

import dev.zkspark.compute.Device;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Placement;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * How a setup is cut into tasks. No plan changes the key.
 *
 * @param sessionRows the most points that a task holds at once: a power of two, and 4 or more
 * @param pieceBytes about how much of the constraints one task reads
 */
record SetupPlan(R1cs circuit, int sessionRows, long pieceBytes) implements Serializable {
  private static final int CPU_SESSION_ROWS = 1 << 15;
  private static final int MOST_GPU_SESSION_ROWS = 1 << 19;
  private static final int FEWEST_GPU_SESSION_ROWS = 1 << 12;

  /** Sessions gain more from being large than from running together. */
  private static final int GPU_SESSIONS_AT_ONCE = 4;

  private static final long LEAST_CPU_PIECE_BYTES = 1 << 15;
  private static final long LEAST_GPU_PIECE_BYTES = 1 << 22;
  private static final long MOST_PIECE_BYTES = 1 << 27;
  private static final int PIECES_PER_SLOT = 2;

  /** Consecutive wires of one list, whose sums one task finishes. */
  record Tile(PointList list, RowRange wires) implements Serializable {}

  static SetupPlan of(R1cs circuit, Placement placement, int slots) {
    long share = (circuit.end() - circuit.start()) / ((long) PIECES_PER_SLOT * slots) + 1;
    long pieceBytes = Math.min(MOST_PIECE_BYTES, share);
    if (placement.device() == Device.CPU) {
      return new SetupPlan(circuit, CPU_SESSION_ROWS, Math.max(LEAST_CPU_PIECE_BYTES, pieceBytes));
    }
    long fitting =
        VectorSpec.rowsWithin(
            new ElementKind.Points(circuit.curve().g2()),
            placement.memoryCap() / Math.min(GPU_SESSIONS_AT_ONCE, placement.taskSlots()));
    long rows = Math.max(FEWEST_GPU_SESSION_ROWS, Math.min(MOST_GPU_SESSION_ROWS, fitting));
    return new SetupPlan(
        circuit, (int) Long.highestOneBit(rows), Math.max(LEAST_GPU_PIECE_BYTES, pieceBytes));
  }

  /** The least power of two that is {@code count} or more. */
  static long powerOfTwoFrom(long count) {
    return count <= 1 ? 1 : Long.highestOneBit(count - 1) << 1;
  }

  /** The most terms in a batch, and the most rows: a session holds the terms and three bases. */
  int batchTerms() {
    return sessionRows / (1 + R1cs.MATRICES);
  }

  /** Cuts rows into one or more ranges, each of which fills half a session at most. */
  List<RowRange> cut(RowRange rows) {
    List<RowRange> ranges = new ArrayList<>();
    do {
      long start = rows.start() + (long) ranges.size() * (sessionRows / 2);
      ranges.add(new RowRange(start, Math.min(rows.end(), start + sessionRows / 2)));
    } while (ranges.get(ranges.size() - 1).end() < rows.end());
    return ranges;
  }

  Group group(PointList list) {
    return list == PointList.B_G2 ? circuit.curve().g2() : circuit.curve().g1();
  }

  /** The wires that have a point in a list other than H. */
  RowRange wires(PointList list) {
    long firstPrivate = circuit.publics() + 1;
    return new RowRange(
        list == PointList.L ? firstPrivate : 0,
        list == PointList.IC ? firstPrivate : circuit.variables());
  }

  /** The tiles of all products, in the order in which they are hashed. Every list has one. */
  List<Tile> tiles() {
    return Product.PASSES.stream().flatMap(pass -> tiles(pass).stream()).toList();
  }

  List<Tile> tiles(List<Product> products) {
    return products.stream()
        .flatMap(product -> product.lists().stream())
        .flatMap(list -> cut(wires(list)).stream().map(wires -> new Tile(list, wires)))
        .toList();
  }
}
