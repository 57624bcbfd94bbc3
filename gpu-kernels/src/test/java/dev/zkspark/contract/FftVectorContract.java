package dev.zkspark.contract;

import static dev.zkspark.compute.PointLayout.COMPRESSED;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Curve;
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
    Cases.assumeRuns(Curve.BLS12_381);
    Kind kind = Kind.of(Group.BLS12_381_G1);
    List<String> lines = Files.readAllLines(VectorContract.path("trusted-setup/trusted_setup.txt"));
    Fft forward = Fft.of(kind, 12, 1).withRoot(kind.modR().root(7, 12));
    int size = forward.size();
    assertEquals(size, Integer.parseInt(lines.get(0)));
    List<byte[]> points = lines.stream().skip(2).map(HexFormat.of()::parseHex).toList();
    int monomials = size + Integer.parseInt(lines.get(1));
    try (FftArray array = FftArray.open(backend, kind, size)) {
      array.submit(
          size,
          row -> row,
          row -> array.session().points().add(COMPRESSED, points.get(monomials + row)));
      forward.undoing().runOn(array);
      array.assertHolds(size, row -> row, at -> decompressed(points.get(at)), "Lagrange");
    }
  }

  private static byte[] decompressed(byte[] compressed) {
    byte[] number = compressed.clone();
    number[0] &= 0x1f;
    Element x = Element.of(FieldKind.BLS12_381_FP, new BigInteger(1, number));
    Element y = Affine.curveAt(x).squareRoot();
    boolean larger = (compressed[0] & 0x20) != 0;
    return Row.of(new Affine(x, y.isLargerHalf() == larger ? y : y.negate())).point();
  }

  @ParameterizedTest
  @CsvSource({"1, 2, 12", "2, 3, 13", "1, 4, 14", "1, 5, 15"})
  void snarkjsLagrangePointsAreBuiltOnFive(int degree, int monomialId, int lagrangeId)
      throws IOException {
    Group group = degree == 1 ? Group.BLS12_381_G1 : Group.BLS12_381_G2;
    checkLagrangePoints("snarkjs-ptau/pot5_final.ptau", 5, group, monomialId, lagrangeId);
  }

  /** Only its blocks of 64 points or more would differ if they were built on 7. */
  @ParameterizedTest
  @CsvSource({"1, 2, 12", "2, 3, 13", "1, 4, 14", "1, 5, 15"})
  void hermezsLagrangePointsAreBuiltOnFive(int degree, int monomialId, int lagrangeId)
      throws IOException {
    Group group = degree == 1 ? Group.BN254_G1 : Group.BN254_G2;
    checkLagrangePoints(
        "hermez-ptau/powersOfTau28_hez_final_08.ptau", 8, group, monomialId, lagrangeId);
  }

  /** The block of n Lagrange points starts at point n - 1 of its section. */
  private void checkLagrangePoints(
      String file, int power, Group group, int monomialId, int lagrangeId) throws IOException {
    Cases.assumeRuns(group.curve());
    Kind kind = Kind.of(group);
    byte[] monomials = section(file, monomialId);
    byte[] lagrange = section(file, lagrangeId);
    int bytes = PointLayout.MONTGOMERY.bytes(group);
    for (int logSize = 0; logSize <= power; logSize++) {
      int size = 1 << logSize;
      try (FftArray array = FftArray.open(backend, kind, size)) {
        array.submit(
            size,
            row -> row,
            row ->
                array
                    .session()
                    .points()
                    .add(PointLayout.MONTGOMERY, record(monomials, row, bytes)));
        Fft.of(kind, logSize, 1).withRoot(kind.modR().root(5, logSize)).undoing().runOn(array);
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
    Cases.assumeRuns(Curve.BLS12_381);
    Kind kind = Kind.scalars(Curve.BLS12_381);
    byte[] selector = section("snarkjs-zkey/plonk-multiplier2/circuit.zkey", id);
    int coefficients = 8;
    int bytes = ScalarLayout.BYTES;
    Fft fft = Fft.of(kind, 5, 1).withRoot(kind.modR().root(5, 5));
    try (FftArray array = FftArray.open(backend, kind, fft.size())) {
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
              kind.encode(
                  Element.fromLimbs(FieldKind.BLS12_381_FR, selector, (coefficients + at) * bytes)
                      .c0()),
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
