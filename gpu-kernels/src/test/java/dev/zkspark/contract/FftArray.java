package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.FftSession;
import dev.zkspark.compute.FftSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Fills and reads an FFT session, as a job's task would. */
record FftArray(FftSpec spec, FftSession session) implements AutoCloseable {
  static FftArray open(Backend backend, FftSpec spec) {
    return new FftArray(spec, backend.openFft(spec));
  }

  int capacity() {
    return session.positions().capacity();
  }

  /** Submits rows in the encoding in which they are read. */
  void put(int rows, IntUnaryOperator positionOfRow, IntFunction<byte[]> encodedRow) {
    submit(
        rows,
        positionOfRow,
        spec.points() == null
            ? row -> session.scalars().add(ScalarLayout.BIG_ENDIAN, encodedRow.apply(row))
            : row -> session.points().add(PointLayout.ZCASH_UNCOMPRESSED, encodedRow.apply(row)));
  }

  /** Gives every element the signal's value at its position. */
  void put(Signal signal) {
    put(spec.rows(), row -> row, signal::encoded);
  }

  void submit(int rows, IntUnaryOperator positionOfRow, IntConsumer stage) {
    int capacity = capacity();
    IntConsumer stageAtPosition =
        row -> {
          session.positions().put(row % capacity, positionOfRow.applyAsInt(row));
          stage.accept(row);
        };
    Sessions.feed(rows, capacity, stageAtPosition, session::submit);
  }

  void assertHolds(Signal signal, String when) {
    assertHolds(spec.rows(), row -> row, signal::encoded, when);
  }

  void assertHolds(
      int rows, IntUnaryOperator positionOfRow, IntFunction<byte[]> expectedAt, String when) {
    byte[] actual = new byte[spec.elementBytes()];
    for (int first = 0; first < rows; first += capacity()) {
      int count = Math.min(capacity(), rows - first);
      for (int i = 0; i < count; i++) {
        session.positions().put(i, positionOfRow.applyAsInt(first + i));
      }
      ByteBuffer elements = session.read(count);
      assertEquals(count * actual.length, elements.remaining(), "the bytes read");
      for (int row = first; row < first + count; row++) {
        int position = positionOfRow.applyAsInt(row);
        byte[] expected = expectedAt.apply(position);
        elements.get(actual);
        if (!Arrays.equals(expected, actual)) {
          assertArrayEquals(expected, actual, "position " + position + ", " + when);
        }
      }
    }
  }

  @Override
  public void close() {
    session.close();
  }
}
