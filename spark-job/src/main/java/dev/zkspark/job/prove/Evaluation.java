package dev.zkspark.job.prove;

import dev.zkspark.compute.VectorSession;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Coefficients;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Records;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.output.ResultBatch;
import dev.zkspark.table.output.ResultBatches;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** One task's rows of A w, B w or their product, by the terms of a key. */
final class Evaluation implements ResultBatches<TaskTimes> {
  private final Spec spec;
  private final TaskClock clock = new TaskClock();
  private @Nullable VectorSession session;
  private @Nullable SessionRows result;
  private int done;

  /**
   * What to compute.
   *
   * @param vector 0, 1 or 2, for a, b or c
   * @param terms all that lie in the rows, and maybe others
   * @param size that of the {@link BlockProduct}
   */
  record Spec(
      Placement placement,
      Curve curve,
      Records witness,
      int vector,
      RowRange rows,
      List<Coefficients> terms,
      int size)
      implements Serializable {}

  Evaluation(Spec spec) {
    this.spec = spec;
  }

  @Override
  public @Nullable ResultBatch next() {
    if (result == null) {
      result = compute();
    }
    int rows = (int) Math.min(result.capacity(), spec.rows().size() - done);
    if (rows == 0) {
      return null;
    }
    ResultBatch batch =
        new ResultBatch(null, spec.rows().start() + done, result.read(Positions.from(done), rows));
    done += rows;
    return batch;
  }

  /** The session ends here, as the task may go on to open another. */
  @Override
  public TaskTimes finish() {
    Objects.requireNonNull(session).close();
    clock.didWrite();
    return clock.times();
  }

  private SessionRows compute() {
    VectorSession opened =
        spec.placement().holdForTask().openVectors(BlockProduct.spec(spec.curve(), spec.size()));
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> opened.close());
    session = opened;
    BlockProduct product =
        new BlockProduct(
            opened, spec.witness(), spec.rows(), Coefficients.factor(spec.curve()), clock);
    spec.terms().forEach(terms -> product.add(terms.open()));
    if (spec.vector() != R1cs.C) {
      return product.expose(Groth16Quotient.vector(opened, spec.vector()));
    }
    // A key has no matrix C, so c is still zero, and a b - c is the product that we want.
    return product.expose(Groth16Quotient.combine(opened));
  }
}
