package dev.zkspark.job.prove;

import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.formats.Terms;
import java.nio.IntBuffer;

/** Stages a circuit's terms in a matrix loader. */
final class TermFeed {
  private final MatrixLoader loader;
  private final EncodedColumn<ScalarLayout> values;
  private final IntBuffer rows;
  private final IntBuffer columns;
  private int staged;

  TermFeed(MatrixLoader loader) {
    this.loader = loader;
    values = loader.values();
    rows = loader.rows();
    columns = loader.columns();
  }

  /** Adds the cursor's current term, in the given row. */
  void add(Terms terms, int row) {
    rows.put(staged, row);
    columns.put(staged, (int) terms.wire());
    terms.copyValue(values.slots(), staged * ScalarLayout.BYTES);
    if (++staged == values.capacity()) {
      submit();
    }
  }

  Matrix finish() {
    submit();
    return loader.finish();
  }

  private void submit() {
    values.added(ScalarLayout.LITTLE_ENDIAN, staged);
    loader.submit();
    staged = 0;
  }
}
