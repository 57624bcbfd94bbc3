package dev.zkspark.job.setup;

import dev.zkspark.compute.MatrixTerms;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.Records;
import dev.zkspark.job.setup.SetupTask.Written;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * The tasks that need only the ceremony's powers P of tau in G1, for a domain of n rows. Each
 * writes some rows of a list as a new file.
 */
record PowerTasks(SetupTask task, Records powers, long domain) implements Serializable {
  /** The list D that is hashed: row j is P(n + j) - P(j). */
  Written differences(RowRange rows) {
    return write(rows, HashedForm.UNCOMPRESSED.layout(), points -> subtract(points, rows));
  }

  /**
   * The list whose inverse FFT is the key's H: row j of D over s^j (s^n - 1). Point i of H is then
   * L_i(tau / s) (tau^n - 1) / (s^n - 1), where the prover evaluates on the coset of the shift s.
   */
  Written shiftedDifferences(RowRange rows, Fr shift) {
    int count = (int) rows.size();
    Fr step = shift.inverse();
    Fr factor =
        step.pow(rows.start()).multiply(shift.pow(domain).subtract(shift.field().one()).inverse());
    MatrixTerms diagonal = matrix(count, count, count);
    for (int row = 0; row < count; row++, factor = factor.multiply(step)) {
      long[] plain = factor.toMontgomeryWords();
      shift.field().words().fromMontgomery(plain);
      diagonal.add(row, row, plain);
    }
    return write(
        rows,
        PointLayout.MONTGOMERY,
        points -> {
          subtract(points, rows);
          points.multiplyBy(diagonal);
        });
  }

  /** Copies the key's H from a prepared basis: all points, or with a stride of 2 the odd ones. */
  Written quotient(RowRange rows, Basis stored, int stride) {
    int count = (int) rows.size();
    MatrixTerms choice = matrix(count, count * stride, count);
    for (int row = 0; row < count; row++) {
      choice.addUnit(row, (row + 1) * stride - 1, true);
    }
    return write(
        rows,
        PointLayout.MONTGOMERY,
        points -> {
          points.load(stored, new RowRange(stride * rows.start(), stride * rows.end()));
          points.multiplyBy(choice);
        });
  }

  /** As in a prepared file, infinity stands in for the power 2n - 1 if the ceremony lacks it. */
  private void subtract(TaskPoints points, RowRange rows) {
    int count = (int) rows.size();
    MatrixTerms matrix = matrix(count, 2 * count, 2 * count);
    for (int row = 0; row < count; row++) {
      matrix.addUnit(row, row, false);
      matrix.addUnit(row, count + row, true);
    }
    points.load(new Basis(List.of(powers), 0), rows);
    points.load(new Basis(List.of(powers), domain), rows);
    points.multiplyBy(matrix);
  }

  private MatrixTerms matrix(int rows, int columns, int terms) {
    return new MatrixTerms(task.plan().circuit().curve(), rows, columns, terms);
  }

  private Written write(RowRange rows, PointLayout layout, Consumer<TaskPoints> compute) {
    TaskClock clock = new TaskClock();
    int count = (int) rows.size();
    return task.withPoints(
        PointSpec.of(task.plan().circuit().curve().g1(), true),
        2 * count,
        clock,
        points -> {
          compute.accept(points);
          task.progress().add(count);
          return new Written(List.of(points.write(count, layout, task.files())), clock.times());
        });
  }
}
