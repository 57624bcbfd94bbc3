package dev.zkspark.job.setup;

import dev.zkspark.field.FrWords;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.TermCursor;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** Consecutive rows of the key's matrices, which one task reads. */
sealed interface KeyRows extends Serializable {
  /** Starts to read the rows, inside a task, in batches of at most this many terms and rows. */
  Iterator<TermBatch> batches(int capacity);

  /** How many of the terms are in one of the matrices. */
  long terms(int matrix);

  /** The circuit's own rows. */
  record Constraints(R1cs.Piece piece) implements KeyRows {
    @Override
    public Iterator<TermBatch> batches(int capacity) {
      long terms = terms(R1cs.A) + terms(R1cs.B) + terms(R1cs.C);
      return new Reader(piece, capacity, new TermBatch((int) Math.min(capacity, terms)));
    }

    @Override
    public long terms(int matrix) {
      return piece.terms().get(matrix);
    }
  }

  /**
   * Rows that follow the constraints, one for the constant and for each public signal. Each has its
   * wire alone in A, which makes the points of IC independent.
   */
  record Signals(R1cs circuit, RowRange wires) implements KeyRows {
    @Override
    public Iterator<TermBatch> batches(int capacity) {
      List<RowRange> ranges = wires.split((int) ((wires.size() - 1) / capacity + 1));
      return ranges.stream().map(this::batch).iterator();
    }

    @Override
    public long terms(int matrix) {
      return matrix == R1cs.A ? wires.size() : 0;
    }

    private TermBatch batch(RowRange range) {
      TermBatch batch = new TermBatch((int) range.size());
      for (long wire = range.start(); wire < range.end(); wire++) {
        batch.add(R1cs.A, circuit.constraints() + wire, wire, new long[] {1, 0, 0, 0});
      }
      return batch;
    }
  }

  /** Refills one batch. A long row is spread over several. */
  final class Reader implements Iterator<TermBatch> {
    private final TermCursor cursor;
    private final FrWords field;
    private final int mostRows;
    private final TermBatch batch;
    private boolean atTerm;
    private boolean open = true;

    private Reader(R1cs.Piece piece, int mostRows, TermBatch batch) {
      this.field = piece.circuit().curve().scalars().words();
      this.mostRows = mostRows;
      this.batch = batch;
      this.cursor = piece.open();
      TaskCompletionListener closer = task -> close();
      TaskContext.get().addTaskCompletionListener(closer);
      advance();
    }

    @Override
    public boolean hasNext() {
      return atTerm;
    }

    @Override
    public TermBatch next() {
      batch.clear();
      long[] value = new long[FrWords.COUNT];
      long endRow = cursor.row() + mostRows;
      while (atTerm && !batch.isFull() && cursor.row() < endRow) {
        for (int word = 0; word < FrWords.COUNT; word++) {
          value[word] = cursor.valueWord(word);
        }
        field.reduce(value);
        batch.add(cursor.matrix(), cursor.row(), cursor.wire(), value);
        advance();
      }
      return batch;
    }

    private void advance() {
      atTerm = cursor.next();
      if (!atTerm) {
        close(); // Closing refuses a file that has changed, which must happen within the work.
      }
    }

    private void close() {
      if (open) {
        open = false;
        cursor.close();
      }
    }
  }
}
