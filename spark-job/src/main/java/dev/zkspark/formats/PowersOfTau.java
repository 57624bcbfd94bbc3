package dev.zkspark.formats;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;

/**
 * A challenge or response file of bellman's powers-of-tau ceremony (ebfull/powersoftau), or one for
 * BN254 as snarkjs writes them. The file has no header, so its first point tells its curve, and its
 * length its kind and its power.
 *
 * @param response whether the file is a response, whose points are compressed
 */
public record PowersOfTau(InputFile file, CeremonyLists powers, boolean response) {
  /** The size of the BLAKE2b hash that starts the file. */
  static final int HASH_BYTES = 64;

  /** The contributor's key ends a response. Its 6 G1 and 3 G2 points are as long as 12 in G1. */
  private static final int PUBLIC_KEY_WIDTHS = 12;

  /** The bit in the first byte of a Zcash point that marks it as compressed. */
  private static final int COMPRESSED_FLAG = 0x80;

  /** Refuses a file that is of another format, or truncated. */
  public static PowersOfTau read(InputFile file) {
    Signature.refuseOthers(file, "a powersoftau challenge or response");
    Curve curve = curve(file);
    int width = PointLayout.UNCOMPRESSED.bytes(curve.g1());
    for (int power = 0; power <= curve.scalars().maxLogSize(); power++) {
      CeremonyLists challenge = locate(file, curve, power, PointLayout.UNCOMPRESSED);
      if (challenge.betaG2().end() == file.length()) {
        return new PowersOfTau(file, challenge, false);
      }
      CeremonyLists response = locate(file, curve, power, PointLayout.COMPRESSED);
      if (response.betaG2().end() + (long) PUBLIC_KEY_WIDTHS * width == file.length()) {
        refuseSnarkjsResponse(file);
        return new PowersOfTau(file, response, true);
      }
      if (((6L << power) + 3) * width == file.length()) {
        throw file.refusal(
            "the file has the length of a phase1radix2m file, which is prepared already");
      }
    }
    throw file.refusal(
        "the file is truncated, or of another format: it has "
            + file.length()
            + " bytes, but a powersoftau challenge has 576 N + 160 and a response 288 N + 1264,"
            + " or on BN254 384 N + 128 and 192 N + 864, with N a power of two");
  }

  public Contents contents() {
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("kind", response ? "response" : "challenge");
    header.put("power", (long) powers.power());
    header.put("hash", "0x" + HexFormat.of().formatHex(file.read(0, HASH_BYTES).array()));
    return new Contents(powers.curve(), header, List.of(powers.betaG2()), powers.lists());
  }

  /** The first point is G1's generator, whose x is 1 on BN254. */
  private static Curve curve(InputFile file) {
    int size = Curve.BN254.g1().coordinateBytes();
    boolean startsWithOne =
        file.length() >= HASH_BYTES + size
            && new BigInteger(1, file.read(HASH_BYTES, size).array()).equals(BigInteger.ONE);
    return startsWithOne ? Curve.BN254 : Curve.BLS12_381;
  }

  private static CeremonyLists locate(InputFile file, Curve curve, int power, PointLayout layout) {
    AtomicLong offset = new AtomicLong(HASH_BYTES);
    boolean signBit = curve == Curve.BN254 && layout == PointLayout.COMPRESSED;
    return CeremonyLists.locate(
        power,
        new Encoding.Points(curve.g1(), layout, signBit),
        new Encoding.Points(curve.g2(), layout, signBit),
        (number, name, count, encoding) ->
            new Records(file, name, offset.getAndAdd(count * encoding.bytes()), count, encoding));
  }

  /** On BLS12-381, snarkjs has other flags than bellman: half its points would be negated. */
  private static void refuseSnarkjsResponse(InputFile file) {
    byte[] generator = Point.generator(Curve.BLS12_381.g1()).toCompressed();
    generator[0] &= (byte) ~COMPRESSED_FLAG;
    if (Arrays.equals(file.read(HASH_BYTES, generator.length).array(), generator)) {
      throw file.refusal(
          "this is a response from snarkjs, which compresses points in its own way",
          "make a .ptau of it with snarkjs powersoftau import response");
    }
  }
}
