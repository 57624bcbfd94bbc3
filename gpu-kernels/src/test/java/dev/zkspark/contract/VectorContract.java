package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Test vectors that other projects publish. docs/development.md lists their sources. */
abstract class VectorContract {
  private static final String FOLDER = "zkspark.vectors";

  private static final Pattern JSON_OBJECT = Pattern.compile("\\{[^}]*}");
  private static final Pattern YAML_POINT =
      Pattern.compile("(?:pubkey|signature): '?(\\p{XDigit}*)");

  private final Backend backend;

  VectorContract(Backend backend) {
    this.backend = backend;
  }

  @ParameterizedTest
  @CsvSource({
    "BLS12_381_G1, eip2537-msm/msm_G1_bls.json",
    "BLS12_381_G2, eip2537-msm/multiexp_G2_bls.json",
    "BLS12_381_G1, geth-msm/blsG1MultiExp.json",
    "BLS12_381_G2, geth-msm/blsG2MultiExp.json"
  })
  void precompileSums(Group group, String file) throws IOException {
    Cases.assumeRuns(group.curve());
    for (String vector : jsonObjects(file)) {
      List<Row> rows = precompileRows(group, HexFormat.of().parseHex(member(vector, "Input")));
      for (Route route : List.of(Route.STREAM, Route.BATCH)) {
        byte[] sum = Encodings.point(PointLayout.EIP2537, precompile(group, route).of(rows));
        assertEquals(
            member(vector, "Expected"),
            HexFormat.of().formatHex(sum),
            member(vector, "Name") + " by " + route);
      }
    }
  }

  /** Inputs of a wrong length cannot be staged, and are left to the table reader's tests. */
  @ParameterizedTest
  @CsvSource({
    "BLS12_381_G1, eip2537-msm/fail-msm_G1_bls.json",
    "BLS12_381_G2, eip2537-msm/fail-msm_G2_bls.json",
    "BLS12_381_G1, geth-msm/fail-blsG1MultiExp.json",
    "BLS12_381_G2, geth-msm/fail-blsG2MultiExp.json"
  })
  void precompileFailures(Group group, String file) throws IOException {
    Cases.assumeRuns(group.curve());
    List<String> vectors =
        jsonObjects(file).stream()
            .filter(vector -> !member(vector, "ExpectedError").contains("length"))
            .toList();
    assertFalse(vectors.isEmpty(), file);
    for (String vector : vectors) {
      List<Row> rows = precompileRows(group, HexFormat.of().parseHex(member(vector, "Input")));
      BadRowException refusal =
          assertThrows(
              BadRowException.class,
              () -> precompile(group, Route.STREAM).of(rows),
              member(vector, "Name"));
      assertEquals(fault(member(vector, "ExpectedError")), refusal.fault(), member(vector, "Name"));
    }
  }

  /** Record i is i times the generator. This also ties the reference to the outside world. */
  @ParameterizedTest
  @CsvSource({
    "BLS12_381_G1, COMPRESSED, g1_compressed",
    "BLS12_381_G1, UNCOMPRESSED, g1_uncompressed",
    "BLS12_381_G2, COMPRESSED, g2_compressed",
    "BLS12_381_G2, UNCOMPRESSED, g2_uncompressed"
  })
  void generatorMultiples(Group group, PointLayout layout, String name) throws IOException {
    Cases.assumeRuns(group.curve());
    byte[] file =
        Files.readAllBytes(path("generator-multiples/" + name + "_valid_test_vectors.dat"));
    int size = layout.bytes(group);
    List<Term> terms = new ArrayList<>();
    List<Row> rows = new ArrayList<>();
    for (Term random : Term.random(group, file.length / size)) {
      int log = terms.size();
      byte[] record = Arrays.copyOfRange(file, log * size, (log + 1) * size);
      assertArrayEquals(record, Encodings.point(layout, Multiples.of(group, log)), "record " + log);
      terms.add(new Term(log, random.scalar()));
      rows.add(Row.of(layout, record).withStoredScalar(ScalarLayout.BIG_ENDIAN, random.scalar()));
    }
    assertFalse(rows.isEmpty(), name);
    assertEquals(Term.sum(group, terms), Msm.on(backend, group, Route.STREAM).of(rows));
  }

  @ParameterizedTest
  @EnumSource(names = {"BLS12_381_G1", "BLS12_381_G2"})
  void pointDecoding(Group group) throws IOException {
    Cases.assumeRuns(group.curve());
    PointLayout layout = PointLayout.COMPRESSED;
    Msm msm = Msm.on(backend, group, Route.STREAM);
    int checked = 0;
    try (Stream<Path> files = Files.list(path("point-decoding/deserialization_" + group))) {
      for (Path file : files.toList()) {
        String yaml = Files.readString(file);
        String hex = firstGroup(YAML_POINT, yaml);
        if (hex.length() != 2 * layout.bytes(group)) {
          continue;
        }
        List<Row> rows = List.of(Row.of(layout, HexFormat.of().parseHex(hex)));
        if (yaml.contains("output: true")) {
          assertEquals(
              hex,
              HexFormat.of().formatHex(Encodings.point(layout, msm.of(rows))),
              file.toString());
        } else {
          assertThrows(BadRowException.class, () -> msm.of(rows), file.toString());
        }
        checked++;
      }
    }
    assertTrue(checked > 0, "no vector was found");
  }

  /** The input of EIP-196's addition is two points. */
  @ParameterizedTest
  @EnumSource(Route.class)
  void bn254Additions(Route route) throws IOException {
    checkBn254(
        route,
        "geth-bn254/bn256Add.json",
        input -> List.of(bn254Point(input, 0), bn254Point(input, 64)));
  }

  /** The input of EIP-196's multiplication is a point and any number of 256 bits. */
  @ParameterizedTest
  @EnumSource(Route.class)
  void bn254Multiplications(Route route) throws IOException {
    checkBn254(
        route,
        "geth-bn254/bn256ScalarMul.json",
        input ->
            List.of(
                bn254Point(input, 0)
                    .withStoredScalar(
                        ScalarLayout.BIG_ENDIAN,
                        new BigInteger(1, input, 64, ScalarLayout.BYTES))));
  }

  /** The input of EIP-197's pairing is pairs of a G1 point and a G2 point, which has c1 first. */
  @Test
  void bn254PairingInputsAreInG2() throws IOException {
    Cases.assumeRuns(Curve.BN254);
    Msm msm = Msm.on(backend, Group.BN254_G2, Route.STREAM);
    int checked = 0;
    for (String vector : jsonObjects("geth-bn254/bn256Pairing.json")) {
      byte[] input = HexFormat.of().parseHex(member(vector, "Input"));
      for (int at = 0; at < input.length; at += 192, checked++) {
        byte[] point = Arrays.copyOfRange(input, at + 64, at + 192);
        Affine decoded = msm.of(List.of(Row.of(PointLayout.UNCOMPRESSED, point)));
        assertArrayEquals(point, Row.of(decoded).point(), member(vector, "Name"));
      }
    }
    assertTrue(checked > 0, "no point was found");
  }

  private void checkBn254(Route route, String file, Function<byte[], List<Row>> rows)
      throws IOException {
    Cases.assumeRuns(Curve.BN254);
    Msm msm = Msm.on(backend, Group.BN254_G1, route).reducingScalars();
    for (String vector : jsonObjects(file)) {
      // EIP-196 pads a short input with zeros, and ignores the rest of a long one.
      byte[] input = Arrays.copyOf(HexFormat.of().parseHex(member(vector, "Input")), 128);
      byte[] sum = Row.of(msm.of(rows.apply(input))).point();
      assertEquals(
          member(vector, "Expected"), HexFormat.of().formatHex(sum), member(vector, "Name"));
    }
  }

  private static Row bn254Point(byte[] input, int at) {
    return Row.of(PointLayout.UNCOMPRESSED, Arrays.copyOfRange(input, at, at + 64));
  }

  private Msm precompile(Group group, Route route) {
    return Msm.on(backend, group, route).fitting(PointLayout.EIP2537).reducingScalars();
  }

  private static List<Row> precompileRows(Group group, byte[] input) {
    List<Row> rows = new ArrayList<>();
    for (ByteBuffer rest = ByteBuffer.wrap(input); rest.hasRemaining(); ) {
      byte[] point = new byte[PointLayout.EIP2537.bytes(group)];
      byte[] scalar = new byte[ScalarLayout.BYTES];
      rest.get(point).get(scalar);
      rows.add(new Row(PointLayout.EIP2537, point, ScalarLayout.BIG_ENDIAN, scalar));
    }
    return rows;
  }

  private static Fault fault(String error) {
    return switch (error) {
      case "invalid field element top bytes" -> Fault.PADDING_NOT_ZERO;
      case "invalid fp.Element encoding" -> Fault.COORDINATE_OUT_OF_RANGE;
      case "invalid point: not on curve" -> Fault.NOT_ON_CURVE;
      case "g1 point is not in the correct subgroup", "g2 point is not in the correct subgroup" ->
          Fault.NOT_IN_SUBGROUP;
      default -> throw new IllegalArgumentException("unknown error: " + error);
    };
  }

  /** The files are arrays of flat objects, with no escapes in their strings. */
  private static List<String> jsonObjects(String file) throws IOException {
    List<String> objects =
        JSON_OBJECT
            .matcher(Files.readString(path(file)))
            .results()
            .map(MatchResult::group)
            .toList();
    assertFalse(objects.isEmpty(), file);
    return objects;
  }

  private static String member(String object, String name) {
    return firstGroup(Pattern.compile('"' + name + "\": *\"([^\"]*)"), object);
  }

  private static String firstGroup(Pattern pattern, String text) {
    return pattern.matcher(text).results().findFirst().orElseThrow().group(1);
  }

  static Path path(String name) {
    String folder = System.getProperty(FOLDER, "");
    assumeFalse(folder.isEmpty(), "-D" + FOLDER + " names no folder of public vectors");
    return Path.of(folder, name);
  }
}
