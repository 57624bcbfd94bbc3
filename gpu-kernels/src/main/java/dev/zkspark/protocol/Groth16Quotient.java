package dev.zkspark.protocol;

import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import java.io.Serializable;
import java.util.List;

/**
 * The scalars of a Groth16 proof's MSM with the list H, as snarkjs computes them. The polynomials
 * a, b and c take the values A w, B w and their product on the domain. The scalars are the values
 * of a b - c on a coset. The division by the vanishing polynomial is part of the points H.
 *
 * @param logSize of the domain
 */
public record Groth16Quotient(Curve curve, int logSize) implements Serializable {
  /** The base of snarkjs's roots of unity, on either curve. */
  public static final int ROOT_BASE = 5;

  /** The names of the vectors a, b and c in a session. */
  public static final List<String> VECTORS = List.of("a", "b", "c");

  /** A spec with the three vectors added, each of {@code rows} scalars. */
  public static VectorSpec withVectors(VectorSpec spec, int rows) {
    VectorSpec all = spec;
    for (String name : VECTORS) {
      all = all.with(name, new ElementKind.Scalars(spec.curve()), rows);
    }
    return all;
  }

  /** Replaces a session's vector a by a b - c, and returns it. */
  public static ScalarVector combine(VectorSession session) {
    ScalarVector a = vector(session, 0);
    a.multiply(a.size(), vector(session, 1));
    a.subtract(a.size(), vector(session, 2));
    return a;
  }

  /** A session's vector a, b or c, by its number. */
  public static ScalarVector vector(VectorSession session, int number) {
    return session.scalarVector(VECTORS.get(number));
  }

  /** The coset's shift: a root of twice the domain's order, or 25 if the field has none. */
  public Fr shift() {
    return shift(curve.scalars().maxLogSize());
  }

  /** The shift if the field had only 2^twoAdicity roots of unity, which lets tests reach 25. */
  public Fr shift(int twoAdicity) {
    ScalarField field = curve.scalars();
    return logSize < twoAdicity
        ? field.rootOfUnity(ROOT_BASE, logSize + 1)
        : field.of(ROOT_BASE).pow(2);
  }

  /**
   * Computes the scalars from the witness in a session's input.
   *
   * @param session has the three vectors, each of the domain's size
   * @param matrix A above B, each as high as the domain and divided by {@code factor}
   */
  public ScalarVector compute(VectorSession session, Fr factor, Matrix matrix) {
    int size = 1 << logSize;
    ScalarVector witness = session.scalarVector(VectorSpec.INPUT);
    for (int half = 0; half < 2; half++) {
      vector(session, half).setZero();
      vector(session, half).addProduct(factor, matrix, half * size, witness, 0);
    }
    ScalarVector c = vector(session, 2);
    c.regroup(vector(session, 0), Regrouping.copy(size));
    c.multiply(size, vector(session, 1));

    Domain domain = new Domain(curve.scalars(), ROOT_BASE, logSize);
    Transform interpolate = domain.backward(1, Order.NATURAL, domain.unscaled());
    Transform evaluate =
        domain.forward(
            1, Scaling.geometric(domain.inverseSize().constant(), shift()), Order.NATURAL);
    // A back end keeps the twiddles of its last transform, so like transforms go together.
    for (Transform transform : List.of(interpolate, evaluate)) {
      VECTORS.forEach(name -> session.vector(name).transform(transform));
    }
    return combine(session);
  }
}
