package dev.zkspark.contract;

import static dev.zkspark.compute.PointLayout.ZCASH_COMPRESSED;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transforms that other projects computed: only these tie each family of roots to its users. */
abstract class FftVectorContract {
  private final Backend backend;

  FftVectorContract(Backend backend) {
    this.backend = backend;
  }

  /** Two counts, the Lagrange points, the G2 points, and the monomial points. */
  @Tag("large")
  @Test
  void ethereumsLagrangePointsAreBuiltOnSeven() throws IOException {
    List<String> lines = Files.readAllLines(VectorContract.path("trusted-setup/trusted_setup.txt"));
    Fft forward = Fft.of(12, 1).withRoot(Scalars.root(7, 12));
    int size = forward.size();
    assertEquals(size, Integer.parseInt(lines.get(0)));
    List<byte[]> points = lines.stream().skip(2).map(HexFormat.of()::parseHex).toList();
    int monomials = size + Integer.parseInt(lines.get(1));
    try (FftArray array = FftArray.open(backend, ElementKind.G1.spec(size))) {
      array.submit(
          size,
          row -> row,
          row -> array.session().points().add(ZCASH_COMPRESSED, points.get(monomials + row)));
      forward.undoing().runOn(array);
      array.assertHolds(size, row -> row, at -> decompressed(points.get(at)), "Lagrange");
    }
  }

  private static byte[] decompressed(byte[] compressed) {
    byte[] number = compressed.clone();
    number[0] &= Encodings.LARGER_Y - 1;
    Element x = Element.of(FieldKind.FP, new BigInteger(1, number));
    Element y = Affine.curveAt(x).squareRoot();
    boolean larger = (compressed[0] & Encodings.LARGER_Y) != 0;
    return Row.of(new Affine(x, y.isLargerHalf() == larger ? y : y.negate())).point();
  }

  /** The block of n Lagrange points starts at point n - 1 of its section. */
  @ParameterizedTest
  @CsvSource({"G1, 2, 12", "G2, 3, 13", "G1, 4, 14", "G1, 5, 15"})
  void snarkjsLagrangePointsAreBuiltOnFive(Group group, int monomialId, int lagrangeId)
      throws IOException {
    byte[] monomials = section("snarkjs-ptau/pot5_final.ptau", monomialId);
    byte[] lagrange = section("snarkjs-ptau/pot5_final.ptau", lagrangeId);
    int bytes = PointLayout.MONTGOMERY.bytes(group);
    for (int logSize = 0; logSize <= 5; logSize++) {
      int size = 1 << logSize;
      try (FftArray array = FftArray.open(backend, ElementKind.of(group).spec(size))) {
        array.submit(
            size,
            row -> row,
            row ->
                array
                    .session()
                    .points()
                    .add(PointLayout.MONTGOMERY, record(monomials, row, bytes)));
        Fft.of(logSize, 1).withRoot(Scalars.root(5, logSize)).undoing().runOn(array);
        array.assertHolds(
            size,
            row -> row,
            at -> fromMontgomery(group, record(lagrange, size - 1 + at, bytes)),
            "in the block of " + size);
      }
    }
  }

  private static byte[] fromMontgomery(Group group, byte[] point) {
    FieldKind field = Affine.field(group);
    Element x = Element.fromLimbs(field, point, 0);
    return Row.of(new Affine(x, Element.fromLimbs(field, point, field.bytes()))).point();
  }

  /** A selector's section has its 8 coefficients, and then its 32 evaluations. */
  @ParameterizedTest(name = "section {0}")
  @ValueSource(ints = {7, 8, 9, 10, 11})
  void snarkjsEvaluationsAreBuiltOnFive(int id) throws IOException {
    byte[] selector = section("snarkjs-zkey/plonk-multiplier2/circuit.zkey", id);
    int coefficients = 8;
    int bytes = ScalarLayout.BYTES;
    Fft fft = Fft.of(5, 1).withRoot(Scalars.root(5, 5));
    try (FftArray array = FftArray.open(backend, ElementKind.SCALARS.spec(fft.size()))) {
      array.submit(
          coefficients,
          row -> row,
          row ->
              array.session().scalars().add(ScalarLayout.MONTGOMERY, record(selector, row, bytes)));
      fft.runOn(array);
      array.assertHolds(
          fft.size(),
          row -> row,
          at ->
              ElementKind.SCALARS.encode(
                  Element.fromLimbs(FieldKind.FR, selector, (coefficients + at) * bytes).c0()),
          "evaluated");
    }
  }

  private static byte[] record(byte[] section, int index, int bytes) {
    return Arrays.copyOfRange(section, index * bytes, (index + 1) * bytes);
  }

  /** After three words of header, a snarkjs file has sections: an id, a length and a body. */
  private static byte[] section(String file, int id) throws IOException {
    ByteBuffer rest = ByteBuffer.wrap(Files.readAllBytes(VectorContract.path(file)));
    rest.order(ByteOrder.LITTLE_ENDIAN).position(3 * Integer.BYTES);
    while (true) {
      int found = rest.getInt();
      byte[] body = new byte[Math.toIntExact(rest.getLong())];
      rest.get(body);
      if (found == id) {
        return body;
      }
    }
  }
}
