package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads a snarkjs proving key for Groth16, as laid out in snarkjs's src/zkey_utils.js. */
public final class Zkey {
  private static final int PROTOCOL = 1;
  private static final int HEADER = 2;
  private static final int COEFFICIENTS = 4;
  private static final int CONTRIBUTIONS = 10;
  private static final int SECTIONS = 10;

  /** A coefficient's record: the numbers of its matrix, row and variable, and then its scalar. */
  private static final int COEFFICIENT_BYTES = 3 * 4 + 32;

  private static final int CIRCUIT_HASH_BYTES = 64;

  /** What a contribution has besides points and parameters: a hash and a type. */
  private static final int CONTRIBUTION_BYTES = 64 + 4;

  private static final long GROTH16 = 1;
  private static final Map<Long, String> OTHER_PROTOCOLS = Map.of(2L, "PLONK", 10L, "FFLONK");

  private record PointList(int section, String name, long count, Encoding encoding) {}

  private Zkey() {}

  /** Refuses a file of another format or protocol, of a third curve, or a truncated one. */
  public static Contents read(InputFile file) {
    Container container = Container.read(file, Signature.ZKEY, 1);
    Container.Fields first = container.fields(PROTOCOL);
    long protocol = first.count();
    container.requireEnd(container.section(PROTOCOL), first.offset());
    if (protocol != GROTH16) {
      String name = OTHER_PROTOCOLS.getOrDefault(protocol, "protocol " + protocol);
      throw file.refusal("this is a key for " + name + ", but only Groth16 keys can be imported");
    }
    Container.Fields fields = container.fields(HEADER);
    Curve curve = Primes.ofBaseField(file, fields.prime());
    if (!fields.prime().equals(curve.scalars().modulus())) {
      throw file.refusal("the file is damaged: its two primes are not those of one curve");
    }
    Encoding g1 = Container.points(curve.g1());
    Encoding g2 = Container.points(curve.g2());
    long variables = fields.count();
    long publics = fields.count();
    long domain = fields.count();
    if (publics >= variables) {
      throw file.refusal("the file is damaged: it has more public signals than variables");
    }
    List<Records> points = Groth16.keyPoints(file, fields.offset(), g1, g2);
    container.requireEnd(container.section(HEADER), points.get(points.size() - 1).end());
    List<PointList> lists =
        List.of(
            new PointList(3, "ic", publics + 1, g1),
            new PointList(5, "a", variables, g1),
            new PointList(6, "b_g1", variables, g1),
            new PointList(7, "b_g2", variables, g2),
            new PointList(8, "l", variables - publics - 1, g1),
            new PointList(9, "h", domain, g1));
    int contribution = 3 * g1.bytes() + g2.bytes() + CONTRIBUTION_BYTES;
    container.requireWhole(SECTIONS, section -> length(container, section, lists, contribution));

    Map<String, Object> header = new LinkedHashMap<>();
    header.put("n_vars", variables);
    header.put("n_public", publics);
    header.put("domain_size", domain);
    return new Contents(
        curve,
        header,
        points,
        lists.stream()
            .map(list -> container.records(list.section, list.name, list.count, list.encoding))
            .toList());
  }

  /** What a section's length should be. */
  private static long length(
      Container container,
      Container.Section section,
      List<PointList> lists,
      int contributionBytes) {
    long countEnd = section.offset() + Integer.BYTES;
    if (section.id() == COEFFICIENTS && countEnd <= container.file().length()) {
      return Integer.BYTES + container.countBefore(countEnd) * COEFFICIENT_BYTES;
    }
    if (section.id() == CONTRIBUTIONS) {
      return container.contributionsLength(section, CIRCUIT_HASH_BYTES, contributionBytes);
    }
    return lists.stream()
        .filter(list -> list.section == section.id())
        .mapToLong(list -> list.count * list.encoding.bytes())
        .findFirst()
        .orElse(section.length());
  }
}
