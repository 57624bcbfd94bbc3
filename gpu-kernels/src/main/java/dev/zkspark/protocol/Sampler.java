package dev.zkspark.protocol;

import dev.zkspark.curve.Affine;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.GroupLaw;
import dev.zkspark.curve.Jacobian;
import dev.zkspark.curve.Point;
import dev.zkspark.field.BaseField;
import dev.zkspark.field.FpEncoding;
import dev.zkspark.field.Fr;
import dev.zkspark.field.FrWords;
import dev.zkspark.field.ScalarField;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.Consumer;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Draws scalars and points from a stream of random bytes, as snarkjs does (ffjavascript's fromRng),
 * so that equal seeds give equal draws. It serves one thread.
 */
public final class Sampler {
  private static final int KEY_BYTES = 32;
  private static final int NONCE_BYTES = 12;

  private final Consumer<byte[]> source;

  private Sampler(Consumer<byte[]> source) {
    this.source = source;
  }

  /** Draws straight from {@code SecureRandom}, so that there is no seed to keep secret. */
  public static Sampler fresh() {
    return new Sampler(new SecureRandom()::nextBytes);
  }

  /** Draws from ChaCha20 (RFC 8439), whose key is the seed's start, read as big-endian words. */
  public static Sampler seeded(byte[] seed) {
    ByteBuffer key = ByteBuffer.allocate(KEY_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    key.asIntBuffer().put(ByteBuffer.wrap(seed, 0, KEY_BYTES).asIntBuffer());
    try {
      Cipher cipher = Cipher.getInstance("ChaCha20");
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(key.array(), "ChaCha20"),
          new ChaCha20ParameterSpec(new byte[NONCE_BYTES], 0));
      return new Sampler(zeros -> ByteBuffer.wrap(zeros).put(cipher.update(zeros)));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this Java has no ChaCha20", e);
    }
  }

  /** A uniform scalar. The drawn number is its Montgomery form. No copy of it is left here. */
  public Fr scalar(ScalarField field) {
    long[] words = new long[FrWords.COUNT];
    do {
      byte[] number = number(field.modulus());
      ByteBuffer.wrap(number).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(words);
      Arrays.fill(number, (byte) 0);
    } while (!field.words().isReduced(words));
    field.words().fromMontgomery(words);
    Fr scalar = field.fromWords(words);
    Arrays.fill(words, 0);
    return scalar;
  }

  /** A point of the group whose logarithm nobody knows: one of the curve, times the cofactor. */
  public Point point(Group group) {
    GroupLaw law = new GroupLaw(group);
    BaseField base = group.curve().baseField();
    Affine drawn = new Affine(law.field());
    do {
      for (int coefficient = 0; coefficient < group.degree(); ) {
        if (FpEncoding.MONTGOMERY.read(base, drawn.x, coefficient, number(base.modulus()), 0)) {
          coefficient++;
        }
      }
    } while (!law.recoverY(drawn, flag()));
    Jacobian onCurve = new Jacobian(law.field());
    Jacobian inGroup = new Jacobian(law.field());
    law.set(onCurve, drawn);
    law.multiply(inGroup, onCurve, group.cofactor());
    return Point.of(law, inGroup);
  }

  /** The lowest bit of the next 32-bit word. */
  private boolean flag() {
    byte[] word = new byte[Integer.BYTES];
    source.accept(word);
    return (word[0] & 1) == 1;
  }

  /** A little-endian number with as many bits as the modulus. Each limb's high word comes first. */
  private byte[] number(BigInteger modulus) {
    byte[] number = new byte[(modulus.bitLength() + Byte.SIZE - 1) / Byte.SIZE];
    source.accept(number);
    LongBuffer limbs = ByteBuffer.wrap(number).asLongBuffer();
    for (int i = 0; i < limbs.capacity(); i++) {
      limbs.put(i, Long.rotateLeft(limbs.get(i), Integer.SIZE));
    }
    int spareBits = number.length * Byte.SIZE - modulus.bitLength();
    number[number.length - 1] &= (byte) (0xff >>> spareBits);
    return number;
  }
}
