package dev.zkspark.formats;

import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.Groth16Key;
import dev.zkspark.protocol.Groth16Proof;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.storage.output.Concatenation;
import java.io.ByteArrayInputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * A proof.json, public.json or verification_key.json whose syntax has been read. Taking it as one
 * of the three checks its values.
 *
 * @param name what messages call it
 * @param labels protocol, curve and nPublic, where it has them
 * @param points the numbers of each single point: x, y and perhaps z, with c0 before c1
 * @param list the numbers of a document that is a list, and null for an object
 */
public record SnarkjsDocument(
    String name,
    Map<String, String> labels,
    Map<String, List<BigInteger>> points,
    List<List<BigInteger>> ic,
    @Nullable List<BigInteger> list) {
  private static final String KEY = "a verification key";
  private static final String PROOF = "a proof";
  private static final String SIGNALS = "a list of public signals";

  /** Reads a file. */
  public static SnarkjsDocument read(InputFile file) {
    Signature.refuseOthersAdvising(
        file,
        "JSON",
        "groth16 prove writes proof.json and public.json",
        Signature.TEXT,
        Signature.UTF_16);
    return SnarkjsParser.parse(
        file.name(), new Concatenation(List.of(file.segment(0, file.length()))));
  }

  /** Reads text, which messages call {@code name}. */
  public static SnarkjsDocument parse(String name, String text) {
    return SnarkjsParser.parse(
        name, new ByteArrayInputStream(text.getBytes(StandardCharsets.UTF_8)));
  }

  /** The proof, which must be on the key's curve. Like snarkjs, it needs no curve or protocol. */
  public Groth16Proof proof(Curve curve) {
    requireKind(PROOF);
    if (labels.containsKey("curve") && curve() != curve) {
      throw refusal("the proof is on %s, but the key is on %s".formatted(curve(), curve));
    }
    return new Groth16Proof(
        point("pi_a", curve.g1()), point("pi_b", curve.g2()), point("pi_c", curve.g1()));
  }

  /** The public signals, of which there must be {@code count}. */
  public List<Fr> signals(Curve curve, int count) {
    requireKind(SIGNALS);
    if (list == null) {
      throw refusal("this is not " + SIGNALS);
    }
    if (list.size() != count) {
      throw refusal(
          "the number of public signals is %s, but the key is for %s"
              .formatted(list.size(), count));
    }
    List<Fr> signals = new ArrayList<>();
    for (BigInteger signal : list) {
      // Modulo r it would verify, so one proof would pass for several values.
      if (signal.compareTo(curve.scalars().modulus()) >= 0) {
        throw refusal("signal " + signals.size() + " is not below the group order r");
      }
      signals.add(curve.scalars().of(signal));
    }
    return signals;
  }

  /** The key. Like snarkjs, it ignores vk_alphabeta_12, which follows from alpha and beta. */
  VerificationKey key() {
    requireKind(KEY);
    Curve curve = curve();
    if (ic.isEmpty()) {
      throw refusal("the JSON has no points in IC");
    }
    String publics = Integer.toString(ic.size() - 1);
    if (!labels.getOrDefault("nPublic", publics).equals(publics)) {
      throw refusal(
          "nPublic is %s, but the length of IC makes it %s".formatted(shown("nPublic"), publics));
    }
    Groth16Key key =
        new Groth16Key(
            finitePoint("vk_alpha_1", curve.g1()),
            finitePoint("vk_beta_2", curve.g2()),
            finitePoint("vk_gamma_2", curve.g2()),
            finitePoint("vk_delta_2", curve.g2()));
    List<Point> checked = new ArrayList<>();
    ic.forEach(numbers -> checked.add(decode("IC[" + checked.size() + "]", curve.g1(), numbers)));
    return new VerificationKey(key, checked);
  }

  /** Refuses another protocol, and a file that was given in another's place. */
  private void requireKind(String wanted) {
    if (!labels.getOrDefault("protocol", SnarkjsJson.PROTOCOL).equals(SnarkjsJson.PROTOCOL)) {
      throw refusal("its protocol is '" + shown("protocol") + "', but only groth16 is supported");
    }
    Map<String, Boolean> looksLike =
        Map.of(SIGNALS, list != null, PROOF, points.containsKey("pi_a"), KEY, !ic.isEmpty());
    for (String kind : List.of(SIGNALS, PROOF, KEY)) {
      if (looksLike.getOrDefault(kind, false) && !looksLike.getOrDefault(wanted, false)) {
        throw refusal("this is " + kind + ", not " + wanted);
      }
    }
  }

  private Curve curve() {
    return Curve.named(field(labels, "curve"))
        .orElseThrow(
            () ->
                refusal(
                    "its curve is '%s', but only bn128 and bls12381 are supported"
                        .formatted(shown("curve"))));
  }

  private Point finitePoint(String field, Group group) {
    Point point = point(field, group);
    if (point.isInfinity()) {
      throw refusal(field + " is the point at infinity, so the key is degenerate");
    }
    return point;
  }

  private Point point(String field, Group group) {
    return decode(field, group, field(points, field));
  }

  private Point decode(String what, Group group, List<BigInteger> numbers) {
    List<BigInteger> zero = List.of(BigInteger.ZERO, BigInteger.ZERO).subList(0, group.degree());
    List<BigInteger> one = List.of(BigInteger.ONE, BigInteger.ZERO).subList(0, group.degree());
    List<BigInteger> x = numbers.subList(0, group.degree());
    List<BigInteger> y = numbers.subList(group.degree(), 2 * group.degree());
    List<BigInteger> z = numbers.subList(2 * group.degree(), numbers.size());
    if (List.of(x, y, z).equals(List.of(zero, one, zero))) {
      return Point.infinity(group);
    }
    if (!z.isEmpty() && !z.equals(one)) {
      throw refusal(what + ": z is not 1, and the point is not (0, 1, 0), which is infinity");
    }
    try {
      Point point = PointDecoder.checked(group, PointLayout.LITTLE_ENDIAN, bytes(group, numbers));
      // The layout has (0, 0) for infinity.
      if (point.isInfinity()) {
        throw new BadRowException(0, Fault.NOT_ON_CURVE);
      }
      return point;
    } catch (BadRowException e) {
      throw refusal(what + ": " + e.fault().description());
    }
  }

  /** The numbers of x and y, little-endian. */
  private static byte[] bytes(Group group, List<BigInteger> numbers) {
    BaseField base = group.curve().baseField();
    byte[] bytes = new byte[2 * group.coordinateBytes()];
    for (int i = 0; i < 2 * group.degree(); i++) {
      if (numbers.get(i).compareTo(base.modulus()) >= 0) {
        throw new BadRowException(0, Fault.COORDINATE_OUT_OF_RANGE);
      }
      byte[] number = numbers.get(i).toByteArray();
      ArrayUtils.reverse(number);
      System.arraycopy(number, 0, bytes, i * base.bytes(), number.length);
    }
    return bytes;
  }

  private <T> T field(Map<String, T> fields, String field) {
    T value = fields.get(field);
    if (value == null) {
      throw refusal("the JSON has no field " + field);
    }
    return value;
  }

  private String shown(String label) {
    return printable(field(labels, label));
  }

  /** The start of some input, without anything that a terminal would act on. */
  static String printable(String text) {
    return "%.60s".formatted(text).replaceAll("[^ -~]", "?");
  }

  private BadInputException refusal(String cause) {
    return new BadInputException(BadInput.inFile(name, cause));
  }
}
