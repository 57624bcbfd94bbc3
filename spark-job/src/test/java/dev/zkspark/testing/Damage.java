package dev.zkspark.testing;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/**
 * One injury to some bytes of any length.
 *
 * @param place chooses where, most often near the start or the end
 * @param number what is written there, often one at which a length or a count goes wrong
 */
public record Damage(Kind kind, int place, long number) {
  /** How the bytes change. */
  public enum Kind {
    FLIP_BIT,
    CUT_END,
    DROP,
    FILL,
    BYTE,
    LITTLE_INT,
    BIG_INT,
    LITTLE_LONG,
    VARINT,
    DIGITS
  }

  /** Each kind equally often. */
  public static Arbitrary<Damage> any() {
    return Arbitraries.randomValue(
        random ->
            new Damage(
                Kind.values()[random.nextInt(Kind.values().length)],
                random.nextInt(),
                extreme(random)));
  }

  /** A small number, or one next to a power of two, of either sign. */
  private static long extreme(Random random) {
    int bit =
        switch (random.nextInt(4)) {
          case 0 -> random.nextInt(8);
          case 1 -> random.nextInt(64);
          default -> random.nextInt(23, 33);
        };
    long number = (1L << bit) + random.nextInt(-2, 3);
    return random.nextInt(6) == 0 ? -number : number;
  }

  /** A damaged copy. */
  public byte[] to(byte[] whole) {
    if (whole.length == 0) {
      return whole;
    }
    Random random = new Random(place);
    int near = (int) Math.pow(whole.length + 1, random.nextDouble()) - 1;
    int[] places = {near, near, whole.length - 1 - near, random.nextInt(whole.length)};
    return at(whole, places[random.nextInt(places.length)]);
  }

  /** A copy that is damaged from byte {@code at}, and keeps its length where the kind allows. */
  public byte[] at(byte[] whole, int at) {
    ByteBuffer little = ByteBuffer.allocate(Long.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    return switch (kind) {
      case FLIP_BIT -> overwrite(whole, at, (byte) (whole[at] ^ 1 << (place & 7)));
      case CUT_END -> Arrays.copyOf(whole, at);
      case DROP -> splice(whole, at, 1 + (place & 15), new byte[0]);
      case FILL -> {
        byte[] run = new byte[1 << (place & 15)];
        Arrays.fill(run, (byte) (place >> Byte.SIZE));
        yield overwrite(whole, at, run);
      }
      case BYTE -> overwrite(whole, at, (byte) (place >> Byte.SIZE));
      case LITTLE_INT -> overwrite(whole, at, Arrays.copyOf(little.putLong(number).array(), 4));
      case BIG_INT -> overwrite(whole, at, ByteBuffer.allocate(4).putInt((int) number).array());
      case LITTLE_LONG -> overwrite(whole, at, little.putLong(number).array());
      case VARINT -> splice(whole, at, 1, varint(number));
      case DIGITS -> splice(whole, at, 1, Long.toString(number).getBytes(StandardCharsets.UTF_8));
    };
  }

  /** Seven bits a byte, the lowest first, as Thrift and Parquet's encodings store counts. */
  public static byte[] varint(long number) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      bytes.write((int) rest | 0x80);
    }
    bytes.write((int) rest);
    return bytes.toByteArray();
  }

  /** A copy with {@code inserted} in place of up to {@code removed} bytes. */
  public static byte[] splice(byte[] whole, int at, int removed, byte[] inserted) {
    int rest = Math.max(0, whole.length - at - removed);
    return ByteBuffer.allocate(at + inserted.length + rest)
        .put(whole, 0, at)
        .put(inserted)
        .put(whole, whole.length - rest, rest)
        .array();
  }

  private static byte[] overwrite(byte[] whole, int at, byte... bytes) {
    return Arrays.copyOf(splice(whole, at, bytes.length, bytes), whole.length);
  }
}
