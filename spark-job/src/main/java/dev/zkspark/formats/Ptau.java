package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.storage.output.Segment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;

/**
 * A snarkjs .ptau file, as laid out in snarkjs's src/powersoftau_new.js. Its lists have the lengths
 * that its power calls for.
 *
 * @param ceremonyPower the power of the whole ceremony, from which the file may have been cut down
 */
public record Ptau(
    Container container, CeremonyLists powers, long ceremonyPower, long contributions) {
  public static final int HEADER = 1;

  /** The id of the first of five sections of powers, in the order of {@link CeremonyLists}. */
  public static final int FIRST_POWERS = 2;

  public static final int CONTRIBUTIONS = 7;

  /** The id of the first of four Lagrange sections, ordered as {@link CeremonyLists#lists}. */
  public static final int FIRST_LAGRANGE = 12;

  /** The g whose powers snarkjs takes for roots of unity, on both curves. */
  public static final int ROOT_BASE = Groth16Quotient.ROOT_BASE;

  private static final int PREPARED_SECTIONS = 11;

  /** What a contribution has besides points and parameters: a hash state, a hash and a type. */
  private static final int CONTRIBUTION_BYTES = 216 + 64 + 4;

  /** Reads the header. Refuses a file of another format or of a third curve, or a truncated one. */
  public static Ptau read(InputFile file) {
    Container container = Container.read(file, Signature.PTAU, 1);
    Container.Fields header = container.fields(HEADER);
    Curve curve = Primes.ofBaseField(file, header.prime());
    long power = header.count();
    long ceremonyPower = header.count();
    container.requireEnd(container.section(HEADER), header.offset());
    if (power > curve.scalars().maxLogSize()) {
      throw file.refusal("the file is damaged: it claims power " + power);
    }
    container.requireWhole(
        PREPARED_SECTIONS, section -> length(container, section, curve, 1L << power));
    CeremonyLists powers =
        CeremonyLists.locate(
            (int) power,
            Container.points(curve.g1()),
            Container.points(curve.g2()),
            (number, name, count, encoding) ->
                container.records(FIRST_POWERS + number, name, count, encoding));
    return new Ptau(container, powers, ceremonyPower, container.fields(CONTRIBUTIONS).count());
  }

  /** The body of the header section. */
  public static Segment header(Curve curve, int power, long ceremonyPower) {
    int size = curve.baseField().bytes();
    byte[] prime = curve.baseField().modulus().toByteArray();
    ArrayUtils.reverse(prime);
    ByteBuffer body = ByteBuffer.allocate(size + 3 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    body.putInt(size).put(prime).putInt(power).putInt((int) ceremonyPower);
    return new Segment.Literal(body.array());
  }

  /** What a section's length should be, with {@code size} points in tau_g2. */
  private static long length(
      Container container, Container.Section section, Curve curve, long size) {
    int g1 = Container.points(curve.g1()).bytes();
    int g2 = Container.points(curve.g2()).bytes();
    return switch (section.id()) {
      case FIRST_POWERS, FIRST_LAGRANGE + 2, FIRST_LAGRANGE + 3 -> (2 * size - 1) * g1;
      case FIRST_POWERS + 1 -> size * g2;
      case FIRST_POWERS + 2, FIRST_POWERS + 3 -> size * g1;
      case FIRST_POWERS + 4 -> g2;
      case CONTRIBUTIONS ->
          container.contributionsLength(section, 0, 9 * g1 + 5 * g2 + CONTRIBUTION_BYTES);
      case FIRST_LAGRANGE -> (4 * size - 1) * g1;
      case FIRST_LAGRANGE + 1 -> (2 * size - 1) * g2;
      default -> section.length();
    };
  }

  public Contents contents() {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("power", (long) powers.power());
    header.put("ceremony_power", ceremonyPower);
    header.put("contributions", contributions);
    header.put("prepared", isPrepared());
    return new Contents(powers.curve(), header, List.of(powers.betaG2()), powers.lists());
  }

  /**
   * For each of {@link CeremonyLists#lists}, its Lagrange bases of sizes 1, 2, 4 and so on, end to
   * end: the one of size n starts at row n - 1. Empty unless the file is prepared.
   */
  public List<Records> lagrange() {
    List<Records> sections = new ArrayList<>();
    for (Records list : isPrepared() ? powers.lists() : List.<Records>of()) {
      long largest = (list.equals(powers.tauG1()) ? 2L : 1L) << powers.power();
      int id = FIRST_LAGRANGE + sections.size();
      sections.add(
          container.records(id, "lagrange_" + list.name(), 2 * largest - 1, list.encoding()));
    }
    return sections;
  }

  /** Whether the file has the Lagrange bases that phase 2 of a ceremony needs. */
  public boolean isPrepared() {
    return container.find(FIRST_LAGRANGE).isPresent();
  }
}
