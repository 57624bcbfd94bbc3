package dev.zkspark.formats;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A snarkjs .ptau file, whose sections have the lengths that its power calls for.
 *
 * @param ceremonyPower that of the ceremony from which the file may have been cut down
 */
public record Ptau(Container container, Powers powers, long ceremonyPower, long contributions) {
  public static final int HEADER = 1;

  /** The first of five sections, in the order of {@link Powers}. */
  public static final int FIRST_POWERS = 2;

  public static final int CONTRIBUTIONS = 7;

  /** The first of four sections, in the order of {@link Powers#lists}. */
  public static final int FIRST_LAGRANGE = 12;

  /** Reads the header, and refuses a file that is foreign, truncated or for another curve. */
  public static Ptau read(InputFile file) {
    Container container = Container.read(file, Signature.PTAU, 1);
    Container.Fields header = container.fields(HEADER);
    header.require(Modulus.BASE_FIELD);
    long power = header.count();
    long ceremonyPower = header.count();
    container.requireEnd(container.section(HEADER), header.offset());
    if (power > Powers.MAX_POWER) {
      throw file.refusal("the file is damaged: it claims power " + power);
    }
    Powers powers =
        Powers.locate(
            (int) power,
            Container.G1,
            Container.G2,
            (number, name, count, encoding) ->
                container.records(FIRST_POWERS + number, name, count, encoding));
    return new Ptau(container, powers, ceremonyPower, container.fields(CONTRIBUTIONS).count());
  }

  /** What an import takes from it. */
  public Contents contents() {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("power", (long) powers.power());
    header.put("ceremony_power", ceremonyPower);
    header.put("contributions", contributions);
    header.put("prepared", isPrepared());
    return new Contents(header, List.of(powers.betaG2()), powers.lists());
  }

  /** Whether it has Lagrange bases for a second phase. */
  public boolean isPrepared() {
    return container.find(FIRST_LAGRANGE).isPresent();
  }
}
