package dev.zkspark.job.prove;

import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.ScalarSpec;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.table.RowRange;
import java.io.Serializable;
import java.util.EnumMap;
import java.util.Map;

/**
 * A part of a key that stays on one back end.
 *
 * @param variables whose points it has, in every list but H
 * @param quotients the rows of H that it has
 * @param hasMatrix whether it has the matrices, and so computes the scalars for all of H
 */
record Shard(RowRange variables, RowRange quotients, boolean hasMatrix) implements Serializable {
  private static final RowRange NONE = new RowRange(0, 0);

  static Shard whole(ProverKey key) {
    return new Shard(new RowRange(0, key.variables()), new RowRange(0, key.domain()), true);
  }

  static Shard ofVariables(RowRange variables) {
    return new Shard(variables, NONE, false);
  }

  static Shard ofMatrix(ProverKey key) {
    return new Shard(NONE, new RowRange(0, key.domain()), true);
  }

  static Shard ofQuotients(RowRange quotients) {
    return new Shard(NONE, quotients, false);
  }

  /** The points that it has of each list, by their rows there. It has no empty range. */
  Map<PointList, RowRange> lists(ProverKey key) {
    Map<PointList, RowRange> lists = new EnumMap<>(PointList.class);
    for (PointList list : PointList.values()) {
      RowRange scalars = list == PointList.H ? quotients : variables;
      long start = Math.max(0, scalars.start() - key.firstScalar(list));
      long end = Math.min(key.list(list).count(), scalars.end() - key.firstScalar(list));
      if (start < end) {
        lists.put(list, new RowRange(start, end));
      }
    }
    return lists;
  }

  /** The values of a witness that it needs. */
  RowRange witnessRows(ProverKey key) {
    return hasMatrix ? new RowRange(0, key.variables()) : variables;
  }

  /** The length of its session's input: part of a witness, or else of a vector a, b or c. */
  long inputRows(ProverKey key) {
    return witnessRows(key).size() > 0 ? witnessRows(key).size() : quotients.size();
  }

  long matrixBytes(ProverKey key) {
    return hasMatrix ? key.coefficients().range().size() * Matrix.TERM_BYTES : 0;
  }

  /** What its session's vectors take, with the scratch memory of a product with a matrix. */
  long sessionBytes(ProverKey key) {
    return Fr.BYTES
        * (inputRows(key) + 3 * quotients.size() + 2 * Math.max(inputRows(key), quotients.size()));
  }

  VectorSpec spec(ProverKey key) {
    VectorSpec spec = VectorSpec.of(new ScalarSpec(key.curve(), false), (int) inputRows(key));
    for (Map.Entry<PointList, RowRange> list : lists(key).entrySet()) {
      spec = spec.withMsm(points(key, list.getKey()).group(), (int) list.getValue().size());
    }
    spec = hasMatrix ? spec.withMatrix(0) : spec;
    return quotients.size() == 0 ? spec : Groth16Quotient.withVectors(spec, (int) quotients.size());
  }

  static PointSpec points(ProverKey key, PointList list) {
    return (PointSpec) key.list(list).encoding().spec(true, false);
  }
}
