package dev.zkspark.formats;

import dev.zkspark.curve.Curve;
import dev.zkspark.table.CurveChoice;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.Function;

/** Tells a snarkjs file's curve by a prime in its header. */
final class Primes {
  /** The other primes of circom's --prime, and the base field of BLS12-377. */
  private static final Map<String, String> OTHERS =
      Map.of(
          "12ab655e9a2ca55660b44d1e5c37b00159aa76fed00000010a11800000000001", "BLS12-377",
          "1ae3a4617c510eac63b05c06ca1493b1a22d9f300f5138f1ef3622fba094800170b5d44300000008508c00000000001",
              "BLS12-377",
          "30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47", "Grumpkin",
          "40000000000000000000000000000000224698fc094cf91b992d30ed00000001", "Pallas",
          "40000000000000000000000000000000224698fc0994a8dd8c46eb2100000001", "Vesta",
          "ffffffff00000001000000000000000000000000ffffffffffffffffffffffff", "secq256r1",
          "ffffffff00000001", "Goldilocks");

  private Primes() {}

  /** The curve whose coordinates are numbers modulo {@code prime}. */
  static Curve ofBaseField(InputFile file, BigInteger prime) {
    return find(file, prime, curve -> curve.baseField().modulus());
  }

  /** The curve whose scalars are numbers modulo {@code prime}. */
  static Curve ofScalarField(InputFile file, BigInteger prime) {
    return find(file, prime, curve -> curve.scalars().modulus());
  }

  private static Curve find(InputFile file, BigInteger prime, Function<Curve, BigInteger> modulus) {
    for (Curve curve : Curve.values()) {
      if (modulus.apply(curve).equals(prime)) {
        return curve;
      }
    }
    String unknown = "another curve, with a prime of " + prime.bitLength() + " bits";
    throw CurveChoice.unsupported(file.name(), OTHERS.getOrDefault(prime.toString(16), unknown));
  }
}
