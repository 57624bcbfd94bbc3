package dev.zkspark.formats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A snarkjs proving key for Groth16. */
public final class Zkey {
  private static final int PROTOCOL = 1;
  private static final int HEADER = 2;

  private static final long GROTH16 = 1;
  private static final Map<Long, String> OTHER_PROTOCOLS = Map.of(2L, "PLONK", 10L, "FFLONK");

  private Zkey() {}

  /** Refuses a file that is foreign, truncated, or for another curve or protocol. */
  public static Contents read(InputFile file) {
    Container container = Container.read(file, Signature.ZKEY, 1);
    long protocol = container.fields(PROTOCOL).count();
    if (protocol != GROTH16) {
      String name = OTHER_PROTOCOLS.getOrDefault(protocol, "protocol " + protocol);
      throw file.refusal("this is a key for " + name + ", but only Groth16 keys can be imported");
    }
    Container.Fields fields = container.fields(HEADER);
    fields.require(Modulus.BASE_FIELD);
    fields.require(Modulus.SCALAR_FIELD);
    long variables = fields.count();
    long publics = fields.count();
    long domain = fields.count();
    if (publics >= variables) {
      throw file.refusal("the file is damaged: it has more public signals than variables");
    }
    List<Records> points = Groth16.keyPoints(file, fields.offset(), Container.G1, Container.G2);
    container.requireEnd(container.section(HEADER), points.get(points.size() - 1).end());

    Map<String, Object> header = new LinkedHashMap<>();
    header.put("n_vars", variables);
    header.put("n_public", publics);
    header.put("domain_size", domain);
    return new Contents(
        header,
        points,
        List.of(
            container.records(3, "ic", publics + 1, Container.G1),
            container.records(5, "a", variables, Container.G1),
            container.records(6, "b_g1", variables, Container.G1),
            container.records(7, "b_g2", variables, Container.G2),
            container.records(8, "l", variables - publics - 1, Container.G1),
            container.records(9, "h", domain, Container.G1)));
  }
}
