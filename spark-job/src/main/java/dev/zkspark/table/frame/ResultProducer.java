package dev.zkspark.table.frame;

import dev.zkspark.table.Key;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Turns result batches into rows with the columns of a {@link Shape}. */
final class ResultProducer<R extends Serializable> implements Producer<R> {
  private final ResultBatches<R> batches;
  private final Shape shape;
  private final int firstColumn;
  private final int width;
  private ByteBuffer elements = ByteBuffer.allocate(0);
  private long index;
  private long keyNumber;
  private byte @Nullable [] keyText;

  ResultProducer(ResultBatches<R> batches, Shape shape, int firstColumn) {
    this.firstColumn = firstColumn;
    this.batches = batches;
    this.shape = shape;
    this.width = shape.kind().bytes();
  }

  @Override
  public boolean addRow(RowBlockBuilder block) {
    while (!elements.hasRemaining()) {
      ResultBatch batch = batches.next();
      if (batch == null) {
        return false;
      }
      start(batch);
    }
    int column = firstColumn;
    if (keyText != null) {
      block.put(column++, keyText);
    } else if (shape.key() != null) {
      block.put(column++, keyNumber);
    }
    if (shape.indexed()) {
      block.put(column++, index++);
    }
    block.put(column, elements, width);
    return true;
  }

  @Override
  public R finish() {
    return batches.finish();
  }

  private void start(ResultBatch batch) {
    elements = batch.elements();
    index = batch.firstIndex();
    Key key = batch.key();
    if (key != null) {
      keyNumber = key.number();
      keyText = key.latin1() == null ? null : key.bytes();
    }
  }
}
