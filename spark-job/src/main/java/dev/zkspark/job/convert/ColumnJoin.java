package dev.zkspark.job.convert;

import dev.zkspark.formats.sidecars.Sidecar;
import dev.zkspark.parquet.Value;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.CheckedShuffle;
import dev.zkspark.spark.Refusal;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.output.PartFiles;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Joins a task's sorted {@link Cell}s into rows. Only a KZG check could tell which of two
 * contradicting cells is right, so cells in doubt are left out, for recovery to fill in.
 */
final class ColumnJoin {
  private final BlobTree tree;
  private final SidecarWriter writer;
  private final Rejects rejects;

  /** The first copy of each of the current blob's cells, by column. */
  private final SortedMap<Integer, Cell> row = new TreeMap<>();

  /** The columns whose copies differ. */
  private final Set<Integer> disputed = new HashSet<>();

  /** The files that have been rejected in the current block, since each is listed only once. */
  private final Set<String> listed = new HashSet<>();

  private @Nullable Cell last;

  private ColumnJoin(BlobTree tree, SidecarWriter writer, Rejects rejects) {
    this.tree = tree;
    this.writer = writer;
    this.rejects = rejects;
  }

  /** Shuffles the cells of some files, one share for each task, to {@code tasks} tasks. */
  static JavaPairRDD<String, byte[]> shuffle(
      Storage storage,
      JavaRDD<? extends List<Batch<SidecarSurvey.Source>>> shares,
      int tasks,
      LongAccumulator progress) {
    JavaPairRDD<String, byte[]> cells =
        shares.flatMapToPair(
            own ->
                Refusal.ending(
                    () -> new Records(new SidecarCursor(storage, own), progress),
                    refusal -> List.of(new Tuple2<>(Cell.REFUSAL, refusal)).iterator()));
    return CheckedShuffle.of(
        cells.repartitionAndSortWithinPartitions(new Cell.ByBlock(tasks)),
        CheckedShuffle.TEXTS,
        CheckedShuffle.ARRAYS);
  }

  /** Writes the rows of one partition of {@link #shuffle}. */
  static Written write(
      BlobTree tree,
      List<SidecarField> fields,
      Iterator<Tuple2<String, byte[]>> sorted,
      @Nullable PartFiles aside,
      LongAccumulator progress) {
    if (!sorted.hasNext()) {
      return Written.NONE;
    }
    try (SidecarWriter writer = new SidecarWriter(tree.parts(), fields);
        Rejects rejects = new Rejects(aside)) {
      ColumnJoin join = new ColumnJoin(tree, writer, rejects);
      while (sorted.hasNext()) {
        join.add(Cell.of(sorted.next()));
        progress.add(1);
      }
      join.endRow();
      return writer.finish().plus(rejects.finish());
    }
  }

  private void add(Cell cell) {
    if (last != null && !cell.sameBlob(last)) {
      endRow();
      if (!cell.sameBlock(last)) {
        listed.clear();
      }
    }
    last = cell;
    Cell first = row.putIfAbsent(cell.column(), cell);
    if (first != null && !first.value().equals(cell.value())) {
      disputed.add(cell.column());
      reject(first, "differs from its copy in " + cell.name());
      reject(cell, "differs from its copy in " + first.name());
    }
  }

  private void endRow() {
    row.keySet().removeAll(disputed);
    Map<ByteBuffer, Integer> votes = new HashMap<>();
    row.values().forEach(cell -> votes.merge(cell.claim(), 1, Integer::sum));
    List<Cell> agreed = new ArrayList<>();
    for (Cell cell : row.values()) {
      if (2 * votes.getOrDefault(cell.claim(), 0) > row.size()) {
        agreed.add(cell);
      } else {
        reject(cell, "disagrees with other columns on the commitment, or on the number of blobs");
      }
    }
    if (!agreed.isEmpty()) {
      writeRow(agreed);
    }
    row.clear();
    disputed.clear();
  }

  private void writeRow(List<Cell> agreed) {
    List<@Nullable ByteBuffer> cells = new ArrayList<>(Collections.nCopies(Blobs.CELLS, null));
    List<@Nullable ByteBuffer> proofs = new ArrayList<>(cells);
    for (Cell cell : agreed) {
      cells.set(cell.column(), cell.bytes());
      proofs.set(cell.column(), cell.proof());
    }
    Cell first = agreed.get(0);
    Map<SidecarField, Value> values = new EnumMap<>(SidecarField.class);
    SidecarField.SLOT.put(values, first.slot());
    SidecarField.BLOB_INDEX.put(values, first.blob());
    SidecarField.COMMITMENT.put(values, first.commitment());
    values.put(SidecarField.CELLS, Value.sparseList(cells));
    values.put(SidecarField.CELL_PROOFS, Value.sparseList(proofs));
    writer.write(first.name(), values);
  }

  private void reject(Cell cell, String symptom) {
    if (listed.add(cell.name())) {
      String cause =
          "for blob %s of slot %s, column %s %s"
              .formatted(cell.blob(), cell.slot(), cell.column(), symptom);
      rejects.add(cell.name(), BadInput.inFile(tree.path(cell.name()), cause));
    }
  }

  /** The records of a cursor's columns. The task's end closes the cursor. */
  private static final class Records implements Iterator<Tuple2<String, byte[]>> {
    private final SidecarCursor cursor;
    private final LongAccumulator progress;
    private Iterator<Tuple2<String, byte[]>> current = Collections.emptyIterator();

    Records(SidecarCursor cursor, LongAccumulator progress) {
      this.cursor = cursor;
      this.progress = progress;
      TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> cursor.close());
    }

    @Override
    public boolean hasNext() {
      while (!current.hasNext()) {
        Sidecar.Column column = cursor.next(Sidecar.Column.class);
        if (column == null) {
          return false;
        }
        progress.add(column.cells().size());
        current = Cell.records(column, cursor.name());
      }
      return true;
    }

    @Override
    public Tuple2<String, byte[]> next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      return current.next();
    }
  }
}
