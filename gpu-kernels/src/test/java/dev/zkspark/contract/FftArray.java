package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;

/** Fills and reads the input of a vector session, as a job's task would. */
record FftArray(Kind kind, VectorSession session) implements AutoCloseable {
  static FftArray open(Backend backend, Kind kind, int rows) {
    return open(backend, kind.column(), rows);
  }

  static FftArray open(Backend backend, ColumnSpec input, int rows) {
    return open(backend, VectorSpec.of(input, rows));
  }

  static FftArray open(Backend backend, VectorSpec spec) {
    return new FftArray(new Kind(spec.input().kind()), backend.openVectors(spec));
  }

  int rows() {
    return session.input().size();
  }

  int capacity() {
    return session.positions().capacity();
  }

  /** Submits rows in the encoding in which they are read. */
  void put(int rows, IntUnaryOperator positionOfRow, IntFunction<byte[]> encodedRow) {
    submit(rows, positionOfRow, row -> stage(encodedRow.apply(row)));
  }

  /** Gives every element the signal's value at its position. */
  void put(Signal signal) {
    put(rows(), row -> row, signal::encoded);
  }

  /** Appends the signal's values from one index up to another. */
  void append(Signal signal, int from, int to) {
    Sessions.feed(to - from, capacity(), row -> stage(signal.encoded(from + row)), session::append);
  }

  void stage(byte[] encoded) {
    if (kind.isScalars()) {
      session.scalars().add(ScalarLayout.BIG_ENDIAN, encoded);
    } else {
      session.points().add(PointLayout.UNCOMPRESSED, encoded);
    }
  }

  /** The elements at some positions, which one staging column could hold. */
  ByteBuffer read(int rows, IntUnaryOperator positionOfRow) {
    for (int row = 0; row < rows; row++) {
      session.positions().put(row, positionOfRow.applyAsInt(row));
    }
    return session.read(rows);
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
    assertHolds(rows(), row -> row, signal::encoded, when);
  }

  void assertHolds(
      int rows, IntUnaryOperator positionOfRow, IntFunction<byte[]> expectedAt, String when) {
    byte[] actual = new byte[kind.elements().bytes()];
    for (int first = 0; first < rows; first += capacity()) {
      int count = Math.min(capacity(), rows - first);
      int start = first;
      ByteBuffer elements = read(count, row -> positionOfRow.applyAsInt(start + row));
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
