package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.protocol.Groth16Key;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A snarkjs proving key for Groth16, as laid out in snarkjs's src/zkey_utils.js.
 *
 * @param points alpha_g1, beta_g1, beta_g2, gamma_g2, delta_g1 and delta_g2, each as a list of one
 * @param lists in the order of {@link PointList}
 */
public record Zkey(Container container, Curve curve, List<Records> points, List<Records> lists) {
  /** The key's lists of points, each of which is a section. */
  public enum PointList {
    IC(3),
    A(5),
    B_G1(6),
    B_G2(7),
    L(8),
    H(9);

    private final int section;

    PointList(int section) {
      this.section = section;
    }

    /** The id of the list's section. */
    public int section() {
      return section;
    }
  }

  /** The id of the section that names the proof system. */
  public static final int PROTOCOL = 1;

  /** The id of the section that has the curve, the sizes and the single points. */
  public static final int HEADER = 2;

  /** The id of the section that has the terms of the matrices A and B. */
  public static final int COEFFICIENTS = 4;

  /** The id of the section that has the circuit's hash and the contributions. */
  public static final int CONTRIBUTIONS = 10;

  private static final int SECTIONS = 10;

  /** A coefficient's record: the numbers of its matrix, row and variable, and then its scalar. */
  public static final int COEFFICIENT_BYTES = 3 * 4 + 32;

  private static final int CIRCUIT_HASH_BYTES = 64;

  /** What a contribution has besides points and parameters: a hash and a type. */
  private static final int CONTRIBUTION_BYTES = 64 + 4;

  /** The number of Groth16 in the section {@link #PROTOCOL}. */
  public static final long GROTH16 = 1;

  private static final Map<Long, String> OTHER_PROTOCOLS = Map.of(2L, "PLONK", 10L, "FFLONK");

  private record Extent(PointList list, long count, Encoding encoding) {}

  /** Refuses a file of another format or protocol, of a third curve, or a truncated one. */
  public static Zkey read(InputFile file) {
    Container container = Container.read(file, Signature.ZKEY, 1);
    Container.Fields first = container.fields(PROTOCOL);
    long protocol = first.count();
    container.requireEnd(container.section(PROTOCOL), first.offset());
    if (protocol != GROTH16) {
      String name = OTHER_PROTOCOLS.getOrDefault(protocol, "protocol " + protocol);
      throw file.refusal("this is a key for " + name + ", but only Groth16 keys are supported");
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
    List<Records> points = KeyPoints.locate(file, fields.offset(), g1, g2);
    container.requireEnd(container.section(HEADER), points.get(points.size() - 1).end());
    List<Extent> lists =
        List.of(
            new Extent(PointList.IC, publics + 1, g1),
            new Extent(PointList.A, variables, g1),
            new Extent(PointList.B_G1, variables, g1),
            new Extent(PointList.B_G2, variables, g2),
            new Extent(PointList.L, variables - publics - 1, g1),
            new Extent(PointList.H, domain, g1));
    int contribution = 3 * g1.bytes() + g2.bytes() + CONTRIBUTION_BYTES;
    container.requireWhole(SECTIONS, section -> length(container, section, lists, contribution));

    return new Zkey(
        container,
        curve,
        points,
        lists.stream()
            .map(
                list ->
                    container.records(
                        list.list.section,
                        list.list.name().toLowerCase(Locale.ROOT),
                        list.count,
                        list.encoding))
            .toList());
  }

  /** One of the lists. */
  public Records list(PointList list) {
    return lists.get(list.ordinal());
  }

  /** The length of a witness: the constant 1, the public signals, and then the private ones. */
  public long variables() {
    return list(PointList.A).count();
  }

  /** The number of public signals. */
  public long publics() {
    return list(PointList.IC).count() - 1;
  }

  /** The number of rows in the matrices. */
  public long domain() {
    return list(PointList.H).count();
  }

  /** Reads and checks the single point of this name. */
  public Point point(String name) {
    return points.stream()
        .filter(point -> point.name().equals(name))
        .findFirst()
        .orElseThrow()
        .point(0);
  }

  /** Reads and checks the points that verify a proof. */
  public Groth16Key verifyingKey() {
    return new Groth16Key(
        point("alpha_g1"), point("beta_g2"), point("gamma_g2"), point("delta_g2"));
  }

  /** What an import takes from the key. */
  public Contents contents() {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("n_vars", variables());
    header.put("n_public", publics());
    header.put("domain_size", domain());
    return new Contents(curve, header, points, lists);
  }

  /** What a section's length should be. */
  private static long length(
      Container container, Container.Section section, List<Extent> lists, int contributionBytes) {
    long countEnd = section.offset() + Integer.BYTES;
    if (section.id() == COEFFICIENTS && countEnd <= container.file().length()) {
      return Integer.BYTES + container.countBefore(countEnd) * COEFFICIENT_BYTES;
    }
    if (section.id() == CONTRIBUTIONS) {
      return container.contributionsLength(section, CIRCUIT_HASH_BYTES, contributionBytes);
    }
    return lists.stream()
        .filter(list -> list.list.section == section.id())
        .mapToLong(list -> list.count * list.encoding.bytes())
        .findFirst()
        .orElse(section.length());
  }
}
