import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.known.RandomScalars;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.ArrayUtils;

/**
 * Writes CURVE-POWER.ptau, prepared, for each curve and power in its arguments. It knows the
 * secrets, so every point is a multiple of a generator. FFTs of points would take many minutes.
 */
final class KnownPtau {
  public static void main(String[] args) throws IOException {
    for (int i = 0; i < args.length; i += 2) {
      Curve curve = Curve.named(args[i]).orElseThrow();
      try (OutputStream out = Files.newOutputStream(Path.of(args[i] + "-" + args[i + 1] + ".ptau"))) {
        Map<Integer, byte[]> sections = sections(curve, Integer.parseInt(args[i + 1]));
        out.write("ptau".getBytes(StandardCharsets.US_ASCII));
        out.write(words(1, sections.size()));
        for (int id : sections.keySet()) {
          out.write(words(id, sections.get(id).length, 0));
          out.write(sections.get(id));
        }
      }
    }
  }

  private static Map<Integer, byte[]> sections(Curve curve, int power) {
    RandomScalars secrets = new RandomScalars(curve, power);
    Fr tau = secrets.element(0);
    Fr alpha = secrets.element(1);
    Fr beta = secrets.element(2);
    Fr one = curve.scalars().one();
    int size = 1 << power;
    List<Fr> powers = Stream.iterate(one, tau::multiply).limit(2L * size - 1).toList();
    List<Fr> bases = new ArrayList<>();
    for (int log = 0; log <= power + 1; log++) {
      bases.addAll(lagrange(tau, log));
    }
    List<Fr> fewerPowers = powers.subList(0, size);
    List<Fr> fewerBases = bases.subList(0, 2 * size - 1);
    byte[] prime = curve.baseField().modulus().toByteArray();
    ArrayUtils.reverse(prime);

    Map<Integer, byte[]> sections = new TreeMap<>();
    sections.put(
        1, ArrayUtils.addAll(ArrayUtils.addAll(words(prime.length), prime), words(power, power)));
    sections.put(2, points(curve.g1(), one, powers));
    sections.put(3, points(curve.g2(), one, fewerPowers));
    sections.put(4, points(curve.g1(), alpha, fewerPowers));
    sections.put(5, points(curve.g1(), beta, fewerPowers));
    sections.put(6, points(curve.g2(), beta, List.of(one)));
    sections.put(7, words(0));
    sections.put(12, points(curve.g1(), one, bases));
    sections.put(13, points(curve.g2(), one, fewerBases));
    sections.put(14, points(curve.g1(), alpha, fewerBases));
    sections.put(15, points(curve.g1(), beta, fewerBases));
    return sections;
  }

  /** L_i(tau) = w^i (tau^n - 1) / (n (tau - w^i)), for n = 2^log. */
  private static List<Fr> lagrange(Fr tau, int log) {
    long n = 1L << log;
    BigInteger r = tau.field().modulus();
    Fr scale = tau.pow(n).subtract(tau.field().one()).multiply(tau.field().of(n).inverse());
    return Stream.iterate(tau.field().one(), tau.field().rootOfUnity(5, log)::multiply)
        .limit(n)
        .map(w -> tau.field().of(tau.subtract(w).toBigInteger().modInverse(r)).multiply(w))
        .map(scale::multiply)
        .toList();
  }

  /** The generator times factor times each scalar, from a table for each byte of a scalar. */
  private static byte[] points(Group group, Fr factor, List<Fr> scalars) {
    GroupLaw law = new GroupLaw(group);
    Affine[][] tables = new Affine[Fr.BYTES][];
    Point unit = Point.generator(group).multiply(factor);
    for (int place = Fr.BYTES - 1; place >= 0; place--, unit = unit.doubled(Byte.SIZE)) {
      tables[place] = multiples(law, unit.toAffine());
    }
    Jacobian[] sums = new Jacobian[scalars.size()];
    for (int i = 0; i < sums.length; i++) {
      byte[] digits = scalars.get(i).toBigEndian();
      sums[i] = new Jacobian(law.field());
      for (int place = 0; place < Fr.BYTES; place++) {
        law.add(sums[i], tables[place][Byte.toUnsignedInt(digits[place])]);
      }
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (Affine point : law.toAffine(sums)) {
      bytes.writeBytes(PointEncoder.encode(law, point, PointLayout.MONTGOMERY));
    }
    return bytes.toByteArray();
  }

  private static Affine[] multiples(GroupLaw law, Affine unit) {
    Jacobian[] multiples = new Jacobian[1 << Byte.SIZE];
    multiples[0] = new Jacobian(law.field());
    for (int i = 1; i < multiples.length; i++) {
      multiples[i] = new Jacobian(law.field());
      multiples[i].set(multiples[i - 1]);
      law.add(multiples[i], unit);
    }
    return law.toAffine(multiples);
  }

  private static byte[] words(int... numbers) {
    ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * numbers.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN).asIntBuffer().put(numbers);
    return bytes.array();
  }
}
