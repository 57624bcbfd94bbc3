package dev.zkspark.formats;

import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import java.util.List;
import java.util.Map;

/** Reads a witness of circom or snarkjs, as laid out in snarkjs's src/wtns_utils.js. */
public final class Wtns {
  private static final int HEADER = 1;
  private static final int VALUES = 2;
  private static final int SECTIONS = 2;

  private Wtns() {}

  /** Refuses a file that is of another format, truncated or for a third curve. */
  public static Contents read(InputFile file) {
    Container container = Container.read(file, Signature.WTNS, 2);
    Container.Fields header = container.fields(HEADER);
    Curve curve = Primes.ofScalarField(file, header.prime());
    long count = header.count();
    Encoding values = new Encoding.Scalars(curve, ScalarLayout.LITTLE_ENDIAN);
    container.requireWhole(
        SECTIONS,
        section ->
            switch (section.id()) {
              case HEADER -> header.offset() - section.offset();
              case VALUES -> count * values.bytes();
              default -> section.length();
            });
    return new Contents(
        curve,
        Map.of("n_vars", count),
        List.of(),
        List.of(container.records(VALUES, "witness", count, values)));
  }
}
