package dev.zkspark.pairing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.CurveParameters;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Field;
import dev.zkspark.field.Fp2;
import dev.zkspark.pairing.Pairing.Pair;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PairingTest {
  private static final Pattern PRECOMPILE_CASE =
      Pattern.compile("\"Input\": \"(\\w*)\",\\s*\"Expected\": \"(\\w+)\"");

  private final Random random = new Random(12);

  @ParameterizedTest
  @EnumSource
  void aProductIsOneExactlyWhenTheProductsOfLogarithmsAddUpToZero(Curve curve) {
    BigInteger r = curve.scalars().modulus();
    for (int count = 0; count <= 6; count++) {
      List<Pair> pairs = new ArrayList<>();
      BigInteger sum = BigInteger.ZERO;
      for (int i = 0; i < count; i++) {
        BigInteger a = new BigInteger(256, random);
        BigInteger b = new BigInteger(256, random);
        pairs.add(pair(curve, a, b));
        sum = sum.add(a.multiply(b));
      }
      assertEquals(count == 0, Pairing.isProductOne(curve, pairs));
      BigInteger last = new BigInteger(250, random);
      pairs.add(pair(curve, sum.negate().multiply(last.modInverse(r)), last));
      assertTrue(Pairing.isProductOne(curve, pairs));
      pairs.add(pair(curve, BigInteger.ONE, BigInteger.ONE));
      assertFalse(Pairing.isProductOne(curve, pairs));
    }
  }

  @ParameterizedTest
  @EnumSource
  void generatorsPairToNeitherOneNorTheirOwnInverse(Curve curve) {
    Point g1 = Point.generator(curve.g1());
    Point g2 = Point.generator(curve.g2());
    assertFalse(Pairing.areEqual(g1, g2, Point.infinity(curve.g1()), g2));
    assertFalse(Pairing.areEqual(g1, g2, g1.negate(), g2));
    assertTrue(Pairing.areEqual(g1, g2, g1.negate(), g2.negate()));
  }

  @ParameterizedTest
  @EnumSource
  void infinityPairsToOne(Curve curve) {
    Pair left = pair(curve, BigInteger.ZERO, BigInteger.ONE);
    Pair right = pair(curve, BigInteger.ONE, BigInteger.ZERO);
    assertTrue(Pairing.isProductOne(curve, List.of(left, right)));
  }

  /** Any power that r does not divide would pass the tests above, even from a wrong formula. */
  @ParameterizedTest
  @EnumSource
  void theHardPartIsAMultipleOfItsExponent(Curve curve) {
    BigInteger p = curve.baseField().modulus();
    BigInteger z = curve.parameters().z();
    BigInteger multiple =
        curve == Curve.BN254 ? CurveParameters.polynomial(z, 12, 6, 2, 0) : BigInteger.valueOf(3);
    BigInteger exponent =
        p.pow(4).subtract(p.pow(2)).add(BigInteger.ONE).divide(curve.scalars().modulus());
    Fp12 any = new Fp12(randomFp6(curve), randomFp6(curve));
    Fp12 f = power(any, p.pow(6).subtract(BigInteger.ONE).multiply(p.pow(2).add(BigInteger.ONE)));
    assertTrue(Family.of(curve).hardPart(f).isEqualTo(power(f, exponent.multiply(multiple))));
  }

  /** snarkjs 0.7.6 gave these for the generators. The inverse would have the opposite sign here. */
  @ParameterizedTest
  @CsvSource({
    "BN254, 440796048150724096437130979851431985500142692666486515369083499585648077975",
    "BLS12_381, 23483300982885564209186725029236649526201524831285934843017593945833203583541864827"
        + "23629999370241674973832318248497"
  })
  void theLastCoefficientOfAValueIsThatOfSnarkjs(Curve curve, BigInteger last) {
    assertEquals(
        last, Pairing.value(pair(curve, BigInteger.ONE, BigInteger.ONE)).get(1).get(2).get(1));
  }

  @Test
  void wrongGroupsAndMixedCurvesAreRefused() {
    Point g1 = Point.generator(Group.BN254_G1);
    Point g2 = Point.generator(Group.BN254_G2);
    assertThrows(IllegalArgumentException.class, () -> new Pair(g2, g1));
    assertThrows(
        IllegalArgumentException.class, () -> new Pair(g1, Point.generator(Group.BLS12_381_G2)));
    assertThrows(
        IllegalArgumentException.class,
        () -> Pairing.isProductOne(Curve.BLS12_381, List.of(new Pair(g1, g2))));
  }

  @Test
  void gethsCasesOfTheEip197PrecompileAgree() throws IOException {
    String folder = System.getProperty("zkspark.vectors", "");
    assumeTrue(!folder.isEmpty(), "zkspark.vectors is not set");
    String json = Files.readString(Path.of(folder, "geth-bn254", "bn256Pairing.json"));
    List<MatchResult> cases = PRECOMPILE_CASE.matcher(json).results().toList();
    assertEquals(14, cases.size());
    for (MatchResult each : cases) {
      List<Pair> pairs = new ArrayList<>();
      String input = each.group(1);
      for (int at = 0; at < input.length(); at += 6 * 64) {
        String words = input.substring(at);
        pairs.add(
            new Pair(point(Group.BN254_G1, words, 0, 1), point(Group.BN254_G2, words, 3, 2, 5, 4)));
      }
      assertEquals(each.group(2).endsWith("1"), Pairing.isProductOne(Curve.BN254, pairs));
    }
  }

  /** The point whose coefficients, lowest first, are these 32-byte words of some hexadecimal. */
  private static Point point(Group group, String hex, int... words) {
    BigInteger[] coefficients = new BigInteger[words.length];
    Arrays.setAll(
        coefficients, i -> new BigInteger(hex.substring(64 * words[i], 64 * words[i] + 64), 16));
    GroupLaw law = new GroupLaw(group);
    Affine affine = new Affine(law.field());
    int degree = group.degree();
    Field.copy(affine.x, law.field().constant(Arrays.copyOf(coefficients, degree)));
    Field.copy(
        affine.y, law.field().constant(Arrays.copyOfRange(coefficients, degree, 2 * degree)));
    Jacobian point = new Jacobian(law.field());
    law.set(point, affine);
    return Point.of(law, point);
  }

  private static Pair pair(Curve curve, BigInteger a, BigInteger b) {
    return new Pair(
        Point.generator(curve.g1()).multiply(curve.scalars().of(a)),
        Point.generator(curve.g2()).multiply(curve.scalars().of(b)));
  }

  private static Fp12 power(Fp12 base, BigInteger exponent) {
    Fp12 power = base;
    for (int bit = exponent.bitLength() - 2; bit >= 0; bit--) {
      power = power.times(power);
      power = exponent.testBit(bit) ? power.times(base) : power;
    }
    return power;
  }

  private Fp6 randomFp6(Curve curve) {
    Fp2 field = new Fp2(curve.baseField());
    Supplier<Quadratic> any =
        () ->
            new Quadratic(
                field, field.constant(new BigInteger(400, random), new BigInteger(400, random)));
    return new Fp6(curve.parameters().xi(), any.get(), any.get(), any.get());
  }
}
