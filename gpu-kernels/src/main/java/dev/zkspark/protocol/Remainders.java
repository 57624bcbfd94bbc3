package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.field.Fr;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Remainders of polynomials by X^L - x. Coefficient j of one is the sum over m of f[mL + j] x^m,
 * which is Horner's rule on every L-th coefficient.
 */
final class Remainders {
  private static final String PARTS = "parts";

  /**
   * A polynomial, and the x of its divisor.
   *
   * @param values on a domain in bit-reversed order, big-endian, in any number of pieces
   */
  record Division(List<byte[]> values, Fr x) {}

  private Remainders() {}

  /** The {@code degree} coefficients of each remainder, end to end. */
  static List<Fr> of(Backend backend, Domain domain, int degree, List<Division> divisions) {
    int size = 1 << domain.logSize();
    return ScalarBatches.map(
        backend,
        size,
        List.of(PARTS),
        divisions,
        (session, batch) -> {
          interpolate(session, domain, batch.stream().map(Division::values).toList());
          return divide(session, size, degree, batch.stream().map(Division::x).toList());
        });
  }

  /**
   * The coefficients of the sum of weight^i times blob i, over one blob or more. With the blobs'
   * coefficients end to end as one polynomial, that is its remainder by X^4096 - weight.
   */
  static List<Fr> combination(Backend backend, List<byte[]> blobs, Fr weight) {
    record Part(int blobs, List<Fr> coefficients) {}
    List<Part> parts =
        ScalarBatches.map(
            backend,
            Blobs.ELEMENTS,
            List.of(PARTS),
            blobs,
            (session, batch) -> {
              interpolate(session, Blobs.DOMAIN, batch.stream().map(List::of).toList());
              int size = batch.size() * Blobs.ELEMENTS;
              return List.of(
                  new Part(batch.size(), divide(session, size, Blobs.ELEMENTS, List.of(weight))));
            });
    List<Fr> sum = new ArrayList<>(parts.get(parts.size() - 1).coefficients());
    for (int i = parts.size() - 2; i >= 0; i--) {
      List<Fr> earlier = parts.get(i).coefficients();
      UnaryOperator<Fr> shift = weight.pow(parts.get(i).blobs()).multiplier();
      for (int j = 0; j < Blobs.ELEMENTS; j++) {
        sum.set(j, earlier.get(j).add(shift.apply(sum.get(j))));
      }
    }
    return sum;
  }

  private static void interpolate(VectorSession session, Domain domain, List<List<byte[]>> values) {
    ScalarBatches.load(session, values.stream().flatMap(List::stream).toList());
    session
        .input()
        .transform(domain.backward(values.size(), Order.BIT_REVERSED, domain.inverseSize()));
  }

  /** The input holds {@code size} coefficients for each x. */
  private static List<Fr> divide(VectorSession session, int size, int degree, List<Fr> xs) {
    int length = size / degree;
    ScalarVector parts = session.scalarVector(PARTS);
    parts.regroup(session.input(), new Regrouping(xs.size(), size, degree, length, length));
    return parts.divide(
        length, xs.stream().flatMap(x -> Collections.nCopies(degree, x).stream()).toList());
  }
}
