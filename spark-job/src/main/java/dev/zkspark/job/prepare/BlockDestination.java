package dev.zkspark.job.prepare;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.formats.Encoding;
import dev.zkspark.job.prepare.Pieces.Piece;
import dev.zkspark.spark.Tasks;
import dev.zkspark.table.output.Destination;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;

/** Saves an FFT job's result as one block, with a piece for each task. */
final class BlockDestination implements Destination {
  private final Block block;
  private final SavedBlocks saved;
  private List<Piece> parts = List.of();

  private record Written<R extends Serializable>(Piece piece, R report) implements Serializable {}

  BlockDestination(Block block, SavedBlocks saved) {
    this.block = block;
    this.saved = saved;
  }

  @Override
  public PointLayout pointLayout() {
    return block.encoding().layout();
  }

  @Override
  public <R extends Serializable> List<R> write(JavaRDD<ResultBatches<R>> tasks, Shape shape) {
    Pieces pieces = saved.pieces();
    String name = block.name();
    Encoding.Points encoding = block.encoding();
    List<Written<R>> written =
        Tasks.collect(
            "save the block " + name, tasks, task -> write(task.next(), pieces, name, encoding));
    parts = written.stream().map(Written::piece).toList();
    return written.stream().map(Written::report).toList();
  }

  private static <R extends Serializable> Written<R> write(
      ResultBatches<R> batches, Pieces pieces, String block, Encoding.Points encoding) {
    try (Pieces.Writer out = pieces.create(block)) {
      for (ResultBatch batch = batches.next(); batch != null; batch = batches.next()) {
        out.write(encoding.withOwnFlags(batch.elements()));
      }
      return new Written<>(out.finish(), batches.finish());
    }
  }

  @Override
  public void commit() {
    saved.add(block, parts);
  }
}
