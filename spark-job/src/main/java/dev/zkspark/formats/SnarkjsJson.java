package dev.zkspark.formats;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.pairing.Pairing;
import dev.zkspark.protocol.Groth16Key;
import dev.zkspark.protocol.Groth16Proof;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.function.Failable;

/** Writes the JSON files of snarkjs, byte for byte. Their numbers are decimal strings. */
public final class SnarkjsJson {
  static final String PROTOCOL = "groth16";

  private static final ObjectWriter WRITER =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(BigInteger.class, ToStringSerializer.instance))
          .writer(new Layout());

  private SnarkjsJson() {}

  /** The text of proof.json. */
  public static String proof(Groth16Proof proof) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("pi_a", point(proof.a()));
    json.put("pi_b", point(proof.b()));
    json.put("pi_c", point(proof.c()));
    json.put("protocol", PROTOCOL);
    json.put("curve", name(proof.a().group().curve()));
    return text(json);
  }

  /** The text of public.json. The signals do not include the witness's constant 1. */
  public static String signals(List<Fr> signals) {
    return text(signals.stream().map(Fr::toBigInteger).toList());
  }

  /** The text of verification_key.json. */
  public static String key(VerificationKey key) {
    Groth16Key points = key.points();
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("protocol", PROTOCOL);
    json.put("curve", name(key.curve()));
    json.put("nPublic", key.publics());
    json.put("vk_alpha_1", point(points.alpha()));
    json.put("vk_beta_2", point(points.beta()));
    json.put("vk_gamma_2", point(points.gamma()));
    json.put("vk_delta_2", point(points.delta()));
    json.put("vk_alphabeta_12", Pairing.value(new Pairing.Pair(points.alpha(), points.beta())));
    json.put("IC", key.ic().stream().map(SnarkjsJson::point).toList());
    return text(json);
  }

  private static String name(Curve curve) {
    return switch (curve) {
      case BN254 -> "bn128";
      case BLS12_381 -> "bls12381";
    };
  }

  /** The coordinates x, y and z, where z is 1. Infinity is (0, 1, 0). */
  private static List<?> point(Point point) {
    boolean overFp = point.group().degree() == 1;
    Object zero = overFp ? "0" : List.of("0", "0");
    Object one = overFp ? "1" : List.of("1", "0");
    if (point.isInfinity()) {
      return List.of(zero, one, zero);
    }
    // The standard encoding has c1 before c0.
    byte[] bytes = point.toUncompressed();
    int size = point.group().curve().baseField().bytes();
    List<BigInteger> numbers = new ArrayList<>();
    for (int offset = 0; offset < bytes.length; offset += size) {
      numbers.add(new BigInteger(1, bytes, offset, size));
    }
    return overFp
        ? List.of(numbers.get(0), numbers.get(1), one)
        : List.of(
            List.of(numbers.get(1), numbers.get(0)), List.of(numbers.get(3), numbers.get(2)), one);
  }

  private static String text(Object json) {
    return Failable.get(() -> WRITER.writeValueAsString(json));
  }

  /** One value a line, indented by one space. Even an empty array has two lines. */
  private static final class Layout extends DefaultPrettyPrinter {
    private static final long serialVersionUID = 1L;

    Layout() {
      DefaultIndenter indenter = new DefaultIndenter(" ", "\n");
      indentArraysWith(indenter);
      indentObjectsWith(indenter);
    }

    @Override
    public Layout createInstance() {
      return new Layout();
    }

    @Override
    public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
      out.writeRaw(": ");
    }

    @Override
    public void writeEndArray(JsonGenerator out, int values) throws IOException {
      super.writeEndArray(out, Math.max(1, values));
    }
  }
}
