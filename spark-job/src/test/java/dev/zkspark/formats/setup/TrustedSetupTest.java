package dev.zkspark.formats.setup;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.InputFile;
import dev.zkspark.protocol.Powers;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Packed;
import dev.zkspark.storage.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Its setups are made from the definitions, point by point. */
class TrustedSetupTest {
  private static final Backend BACKEND = new CpuBackend();
  private static final int LOG_SIZE = 3;
  private static final int SIZE = 1 << LOG_SIZE;
  private static final int G2_SIZE = 11;
  private static final Fr TAU = Curve.BLS12_381.scalars().of(1337).inverse();
  private static final Fr OTHER_TAU = Curve.BLS12_381.scalars().of(1338).inverse();

  private static final List<String> LAGRANGE = lagrange(TAU);
  private static final List<String> POWERS = powers(Group.BLS12_381_G1, SIZE, TAU);
  private static final List<String> G2 = powers(Group.BLS12_381_G2, G2_SIZE, TAU);
  private static final List<String> NONE = List.of();
  static final String TEXT = text(LAGRANGE, G2, POWERS);

  @TempDir Path folder;

  @Test
  void knownSetupMatchesTheDefinitions() {
    assertEquals(TEXT, KnownSetup.of(BACKEND, TAU, SIZE, G2_SIZE).toText());
  }

  @Test
  void checkGivesThePowersWithOrWithoutTheirList() throws IOException {
    ByteBuffer expected = ByteBuffer.allocate(SIZE * 96);
    for (int i = 0; i < SIZE; i++) {
      expected.put(Point.generator(Group.BLS12_381_G1).multiply(TAU.pow(i)).toUncompressed());
    }
    for (String text : List.of(TEXT, text(LAGRANGE, G2, NONE), text(POWERS, G2, NONE))) {
      TrustedSetup shipped = (TrustedSetup) Packed.unpack(Packed.pack(read(text)));
      assertArrayEquals(
          Packed.pack(new Powers(Curve.BLS12_381, expected.array())),
          Packed.pack(shipped.check(BACKEND)));
    }
  }

  @Test
  void filesAsPeopleSaveThemReadAlike() throws IOException {
    String json = json("g1_monomial", "g1_lagrange", "g2_monomial");
    for (String text :
        List.of(
            "\uFEFF" + TEXT.replace("\n", "\r\n"),
            "\n" + TEXT.replace("\n", " \n\n\t"),
            TEXT.strip().replaceAll("(?m)^(?=.{96})", "0x").toUpperCase(Locale.ROOT),
            TEXT.replace('\n', ' '),
            TEXT.replace("\n", "\t\u00a0\f"),
            "8 11 %s %s %s".formatted(joined(LAGRANGE), joined(G2), joined(POWERS)),
            json,
            json.replace("\", \"0x", "").replaceAll("[\\[\\]]", ""),
            "\"use strict\";\nconst trustedSetup = " + json + ";\nexports.default = trustedSetup;",
            "\uFEFF\r\n" + json.replace("0x", ""),
            json("setup_G1", "setup_G1_lagrange", "setup_G2"))) {
      assertEquals(TEXT, read(text).toText());
    }
    assertNull(read(json("unknown", "g1_lagrange", "g2_monomial")).g1Monomial());
  }

  @Test
  void oneListOfG1IsEnough() throws IOException {
    String older = "{\"n1\": 8, \"n2\": 11, \"g1\": \"%s\", \"g2\": \"%s\"}";
    assertNull(read(older.formatted(joined(LAGRANGE), joined(G2))).g1Monomial());
    for (String text :
        List.of(
            text(POWERS, G2, NONE),
            json("g1_monomial", "unknown", "g2_monomial"),
            older.formatted(joined(POWERS), joined(G2)),
            ceremony(POWERS),
            "{\"contributions\": [" + ceremony(POWERS) + "]}")) {
      TrustedSetup setup = read(text);
      assertNull(setup.g1Lagrange());
      assertEquals(text(POWERS, G2, NONE), setup.toText());
    }
  }

  @Test
  void transcriptGivesTheSetupOfEthereumsSizeHoweverLongItsWitnesses() throws IOException {
    List<String> wanted = IntStream.range(0, 4096).mapToObj(i -> POWERS.get(i % 7)).toList();
    String ids = "\"participantIds\": [" + "\"git|@someone\", ".repeat(1 << 21) + "\"\"]";
    String transcript = "{" + ids + ", \"transcripts\": [%s, %s]}";
    assertEquals(
        text(wanted, G2, NONE),
        read(transcript.formatted(ceremony(POWERS), ceremony(wanted))).toText());
    assertRefused(
        "setups of [8, 4] points", transcript.formatted(ceremony(POWERS), ceremony(first(4))));
    assertRefused(
        "not exactly one of 4096", transcript.formatted(ceremony(wanted), ceremony(wanted)));
  }

  @Test
  void malformedFilesAreRefusedWithThePlace() {
    assertRefused("the file is empty", "\n");
    assertRefused("line 1: expected the number of G1 points", "# mainnet\n" + TEXT);
    assertRefused("line 3: expected the number of G2 points", "8\n\n" + POWERS.get(0));
    assertRefused("ends after 0 of the 999999999 points", "999999999\n65\n");
    assertRefused("ends after 3 of the 8 points of g1_monomial", text(LAGRANGE, G2, first(3)));
    assertRefused("line 30: there is more", TEXT + POWERS.get(0));
    assertRefused("line 4, in g1_lagrange: the point is not hex", withLagrange(1, "zz"));
    assertRefused("96 hex digits, not 4", withLagrange(1, "0xabcd"));
    assertRefused("not 96; are lists swapped", TEXT.replace(G2.get(0), POWERS.get(0)));
    assertRefused("g1_lagrange has 6 points", text(LAGRANGE.subList(0, 6), G2, NONE));
    assertRefused("g2_monomial has 1 points", text(LAGRANGE, G2.subList(0, 1), NONE));
    assertRefused("no key g2_monomial", json("g1_monomial", "g1_lagrange", "unknown"));
    assertRefused("Duplicate field", json("g1_lagrange", "g1_lagrange", "g2_monomial"));
    assertRefused("line 2: the JSON is malformed", "{\n\"g1_lagrange\": [");
    assertRefused("g1_lagrange is no JSON array", "{\"g1_lagrange\": {}}");
    assertRefused("no key g1_lagrange or g1_monomial", "{}");
    assertRefused("more follows", ceremony(POWERS) + "{}");
    assertRefused("lists are larger than", "{\"g1\": [" + "1,".repeat(1 << 18) + "1]}");
    assertRefused("numG1Powers is null, but", ceremony(POWERS).replace(": 8,", ": null,"));
    assertRefused("numG1Powers is 4, but", ceremony(POWERS).replace(": 8,", ": 4,"));
    assertRefused(
        "g1_monomial, point 7: a compressed point of G1 has 96 hex digits, not 94",
        "{\"g1_monomial\": \"" + joined(POWERS).substring(0, 766) + "\"}");
    assertRefused("g1_lagrange, point 0: the point is not hex", "{\"g1_lagrange\": [null]}");
    assertRefused(
        "g1_monomial has 7 points, but g1_lagrange has 8",
        json("g1_monomial", "g1_lagrange", "g2_monomial").replaceFirst("\"0x\\w+\",", ""));
    assertRefused(
        "UTF-16", new String(TEXT.getBytes(StandardCharsets.UTF_16), StandardCharsets.UTF_8));
    assertRefused("larger than 16 MiB", "\n".repeat(17 << 20));
    assertRefused("this is a snarkjs .ptau file, not a KZG trusted setup", "ptau");
    assertMessage("blobs need 4096", () -> read(TEXT).requireBlobSize());
  }

  @Test
  void badPointsAreNamed() {
    assertRefused("g1_lagrange, point 5: the point is not on", withLagrange(5, withX(1)));
    assertRefused("point 7: the point is on the curve, but outside", withLagrange(7, withX(4)));
    assertRefused(
        "g1_monomial, point 2: the point is not on", text(LAGRANGE, G2, with(POWERS, 2, withX(1))));
    assertRefused(
        "g2_monomial, point 9: the point is on the curve, but outside",
        text(LAGRANGE, with(G2, 9, "80" + "00".repeat(94) + "02"), POWERS));
  }

  @Test
  void misplacedListsAreNamed() {
    String reversed = "g1_lagrange holds the Lagrange points in bit-reversed order";
    assertRefused("g1_lagrange and g1_monomial are swapped", text(POWERS, G2, LAGRANGE));
    assertRefused(reversed, text(reversed(LAGRANGE), G2, POWERS));
    assertRefused(reversed, text(reversed(LAGRANGE), G2, NONE));
    assertRefused(
        "g1_lagrange holds the powers of tau,", json("g1_lagrange", "unknown", "g2_monomial"));
    assertRefused("g1_monomial holds the Lagrange", json("unknown", "g1_monomial", "g2_monomial"));
    assertRefused("in bit-reversed", text(reversed(POWERS), G2, NONE));
    assertRefused(
        "g1_monomial holds the powers of tau in bit-reversed",
        text(LAGRANGE, G2, reversed(POWERS)));
  }

  @Test
  void inconsistentListsAreNamed() {
    String stray = POWERS.get(3);
    List<String> otherG2 = powers(Group.BLS12_381_G2, G2_SIZE, OTHER_TAU);
    assertRefused("inconsistent: g1_lagrange", text(lagrange(OTHER_TAU), G2, POWERS));
    assertRefused("inconsistent: g1_lagrange", text(with(LAGRANGE, 7, stray), G2, NONE));
    assertRefused("inconsistent: g1_lagrange", text(LAGRANGE, otherG2, NONE));
    assertRefused("inconsistent: g1_monomial", text(LAGRANGE, G2, with(POWERS, 7, stray)));
    assertRefused("inconsistent: g1_monomial", text(with(POWERS, 7, stray), G2, NONE));
    assertRefused("inconsistent: g2_monomial", text(POWERS, with(G2, 10, G2.get(2)), NONE));
    assertRefused("inconsistent: neither list of G1", text(LAGRANGE, otherG2, POWERS));
    assertRefused("inconsistent: g2_monomial", text(LAGRANGE, with(G2, 10, G2.get(2)), POWERS));
    assertRefused("g2_monomial does not start", text(LAGRANGE, with(G2, 0, G2.get(2)), POWERS));
    List<String> shifted = powers(Group.BLS12_381_G1, SIZE + 1, TAU).subList(1, SIZE + 1);
    assertRefused("inconsistent: g1_monomial", text(LAGRANGE, G2, shifted));
  }

  @Test
  void guessableTauIsRefused() {
    for (Fr tau :
        List.of(
            Curve.BLS12_381.scalars().zero(),
            Curve.BLS12_381.scalars().one(),
            Curve.BLS12_381.scalars().rootOfUnity(7, LOG_SIZE))) {
      assertRefused("degenerate", KnownSetup.of(BACKEND, tau, SIZE, 2).toText());
      assertRefused(
          "degenerate",
          text(powers(Group.BLS12_381_G1, SIZE, tau), powers(Group.BLS12_381_G2, 2, tau), NONE));
    }
  }

  @Test
  void mainnetSetupPasses() {
    String vectors = System.getProperty("zkspark.vectors", "");
    assumeFalse(vectors.isEmpty(), "-Dzkspark.vectors is not set");
    TrustedSetup setup = read(Path.of(vectors, "trusted-setup", "trusted_setup.txt"));
    assertEquals(4096, setup.requireBlobSize().check(BACKEND).size());
  }

  private TrustedSetup read(String content) throws IOException {
    return read(Files.writeString(folder.resolve("s[1]"), content));
  }

  static TrustedSetup read(Path file) {
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file.toUri());
    return TrustedSetup.read(new InputFile(Storage.LOCAL, path, file.toFile().length(), null));
  }

  private void assertRefused(String cause, String content) {
    assertMessage(cause, () -> read(content).check(BACKEND));
  }

  private void assertMessage(String cause, Executable action) {
    String message = assertThrows(BadInputException.class, action).getMessage();
    assertTrue(message.startsWith(folder.toString()) && message.contains(cause), message);
  }

  private static List<String> powers(Group group, int count, Fr tau) {
    return multiples(group, count, tau::pow);
  }

  /** The product over the other roots x of (tau - x) / (w^i - x). */
  private static List<String> lagrange(Fr tau) {
    Fr w = Curve.BLS12_381.scalars().rootOfUnity(7, LOG_SIZE);
    return multiples(
        Group.BLS12_381_G1,
        SIZE,
        i ->
            IntStream.range(0, SIZE)
                .filter(j -> j != i)
                .mapToObj(w::pow)
                .map(x -> tau.subtract(x).multiply(w.pow(i).subtract(x).inverse()))
                .reduce(Curve.BLS12_381.scalars().one(), Fr::multiply));
  }

  private static List<String> multiples(Group group, int count, IntFunction<Fr> factor) {
    return IntStream.range(0, count)
        .mapToObj(i -> Point.generator(group).multiply(factor.apply(i)).toString())
        .toList();
  }

  private static String text(List<String> lagrange, List<String> g2, List<String> monomial) {
    return Stream.of(List.of("" + lagrange.size(), "" + g2.size()), lagrange, g2, monomial)
        .flatMap(List::stream)
        .collect(Collectors.joining("\n", "", "\n"));
  }

  static String json(String monomial, String lagrange, String g2) {
    return "{%s,\n%s,\n%s}"
        .formatted(member(monomial, POWERS), member(lagrange, LAGRANGE), member(g2, G2));
  }

  /** One of the setups in a transcript. */
  private static String ceremony(List<String> powers) {
    return ("{\"numG1Powers\": %s, \"numG2Powers\": %s, \"powersOfTau\": {%s, %s},"
            + " \"witness\": {%s}}")
        .formatted(
            powers.size(),
            G2_SIZE,
            member("G1Powers", powers),
            member("G2Powers", G2),
            member("potPubkeys", G2.subList(0, 1)));
  }

  private static String joined(List<String> points) {
    return String.join("", points);
  }

  private static String member(String key, List<String> points) {
    return "\"" + key + "\": [\"0x" + String.join("\", \"0x", points) + "\"]";
  }

  private static List<String> first(int count) {
    return POWERS.subList(0, count);
  }

  private static List<String> reversed(List<String> list) {
    return IntStream.range(0, SIZE)
        .mapToObj(i -> list.get((int) Order.BIT_REVERSED.indexAt(i, LOG_SIZE)))
        .toList();
  }

  private static List<String> with(List<String> list, int index, String point) {
    List<String> changed = new ArrayList<>(list);
    changed.set(index, point);
    return changed;
  }

  private static String withLagrange(int index, String point) {
    return text(with(LAGRANGE, index, point), G2, POWERS);
  }

  private static String withX(int x) {
    return "80" + "00".repeat(46) + "0" + x;
  }
}
