package dev.zkspark.job.bench;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.compute.Weights;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.known.RandomScalars;
import dev.zkspark.protocol.Fk20;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Commitments and proofs in closed form, from the benchmarks' tau, which is no secret. */
record KnownTau(Curve curve) {
  Fr tau() {
    return new RandomScalars(curve, 2).element(0);
  }

  static Fr evaluate(List<Fr> coefficients, Fr x) {
    Fr value = x.field().zero();
    for (int i = coefficients.size() - 1; i >= 0; i--) {
      value = value.multiply(x).add(coefficients.get(i));
    }
    return value;
  }

  /** The values at all powers of {@code root}, by a textbook FFT that shares no code with ours. */
  static List<Fr> evaluateAll(List<Fr> coefficients, Fr root) {
    int half = coefficients.size() / 2;
    if (half == 0) {
      return coefficients;
    }
    List<Fr> even = evaluateAll(everyOther(coefficients, 0), root.multiply(root));
    List<Fr> odd = evaluateAll(everyOther(coefficients, 1), root.multiply(root));
    List<Fr> values = new ArrayList<>();
    for (Fr x = root.field().one(); values.size() < 2 * half; x = x.multiply(root)) {
      int i = values.size() % half;
      values.add(even.get(i).add(x.multiply(odd.get(i))));
    }
    return values;
  }

  Point commitment(List<Fr> coefficients) {
    return times(evaluate(coefficients, tau()));
  }

  Point proof(List<Fr> coefficients, Fr z) {
    Fr rise = evaluate(coefficients, tau()).subtract(evaluate(coefficients, z));
    return times(rise.multiply(tau().subtract(z).inverse()));
  }

  /**
   * The sum over k of weight^k times cell proof k. By long division, the quotient by X^L - x at tau
   * is the sum of h[j] x^j. With x = w^k, the sum over k for each j is a geometric series.
   */
  Point cellProofSum(Fk20 fk20, List<Fr> coefficients, Fr weight) {
    ScalarField field = curve.scalars();
    Fr tau = tau();
    Fr root = field.rootOfUnity(fk20.rootBase(), Integer.numberOfTrailingZeros(fk20.proofs()));
    Fr sum = field.zero();
    Fr h = field.zero();
    for (int i = fk20.size() - 1; i >= fk20.cellSize(); i--) {
      h = h.multiply(tau).add(coefficients.get(i));
      if (i % fk20.cellSize() == 0) {
        Fr ratio = weight.multiply(root.pow(i / fk20.cellSize() - 1));
        sum = sum.add(h.multiply(ratio.subtract(field.one()).inverse()));
      }
    }
    return times(sum.multiply(weight.pow(fk20.proofs()).subtract(field.one())));
  }

  /** The back end's weighted sum of compressed points. */
  Point weigh(Backend backend, List<byte[]> points, Weights weights) {
    VectorSpec spec = VectorSpec.of(PointSpec.of(curve.g1(), false), points.size());
    try (VectorSession session = backend.openVectors(spec)) {
      EncodedColumn<PointLayout> column = session.points();
      for (int i = 0; i < points.size(); i++) {
        session.positions().put(column.size(), i);
        column.add(PointLayout.COMPRESSED, points.get(i));
        if (column.size() == column.capacity() || i == points.size() - 1) {
          session.submit();
        }
      }
      return session.input().weightedSum(points.size(), weights);
    }
  }

  Point times(Fr logarithm) {
    return Point.generator(curve.g1()).multiply(logarithm);
  }

  static void require(boolean right, String what) {
    if (!right) {
      throw new IllegalStateException("a benchmark's run did not give the expected " + what);
    }
  }

  private static List<Fr> everyOther(List<Fr> all, int first) {
    return IntStream.range(0, all.size() / 2).mapToObj(i -> all.get(2 * i + first)).toList();
  }
}
