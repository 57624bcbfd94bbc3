package dev.zkspark.formats;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * How a contribution's record ends, in a .ptau or a .zkey file.
 *
 * @param name any text, from a stranger; empty if there is none
 * @param beacon null if the contribution's secrets were fresh
 */
public record Label(String name, @Nullable Beacon beacon) {
  /** snarkjs cuts a name to this many UTF-16 units. */
  private static final int MOST_NAME_CHARS = 64;

  private static final int NAME = 1;
  private static final int ITERATIONS_EXP = 2;
  private static final int BEACON = 3;

  /** The label of a new contribution, whose name is cut to fit, between two characters. */
  public static Label of(String name, @Nullable Beacon beacon) {
    int end = Math.min(name.length(), MOST_NAME_CHARS);
    boolean splitsPair = end < name.length() && Character.isLowSurrogate(name.charAt(end));
    return new Label(name.substring(0, splitsPair ? end - 1 : end), beacon);
  }

  /** Reads a type, a length, and fields in the order of their tags. */
  static Label read(ContributionReader reader) {
    int type = reader.bytes().getInt();
    ByteBuffer fields = ByteBuffer.wrap(reader.take(reader.bytes().getInt()));
    Map<Integer, byte[]> values = new HashMap<>();
    for (int last = 0; fields.hasRemaining(); ) {
      int tag = fields.get();
      reader.require(tag > last && tag <= BEACON, "has a field that is unknown or out of order");
      byte[] value = new byte[tag == ITERATIONS_EXP ? 1 : Byte.toUnsignedInt(fields.get())];
      fields.get(value);
      values.put(tag, value);
      last = tag;
    }
    String name = new String(values.getOrDefault(NAME, new byte[0]), StandardCharsets.UTF_8);
    reader.require(type == 0 || type == 1, "is of an unknown type");
    if (type == 0) {
      return new Label(name, null);
    }
    byte[] value = values.get(BEACON);
    byte[] exponent = values.get(ITERATIONS_EXP);
    if (value == null || exponent == null) {
      throw reader.damage("is a beacon, but lacks the beacon's value or exponent");
    }
    int iterationsExp = Byte.toUnsignedInt(exponent[0]);
    reader.require(iterationsExp <= Beacon.GREATEST_EXP, "has the exponent " + iterationsExp);
    return new Label(name, new Beacon(HexFormat.of().formatHex(value), iterationsExp));
  }

  /** The name between quotes, with JSON's escapes for all but printable ASCII. */
  public static String quoted(String name) {
    return '"' + StringEscapeUtils.escapeJson(name) + '"';
  }

  byte[] bytes() {
    ByteArrayOutputStream fields = new ByteArrayOutputStream();
    if (!name.isEmpty()) {
      write(fields, NAME, name.getBytes(StandardCharsets.UTF_8));
    }
    if (beacon != null) {
      fields.write(ITERATIONS_EXP);
      fields.write(beacon.iterationsExp());
      write(fields, BEACON, HexFormat.of().parseHex(beacon.hex()));
    }
    return ByteBuffer.allocate(2 * Integer.BYTES + fields.size())
        .order(ByteOrder.LITTLE_ENDIAN)
        .putInt(beacon == null ? 0 : 1)
        .putInt(fields.size())
        .put(fields.toByteArray())
        .array();
  }

  private static void write(ByteArrayOutputStream fields, int tag, byte[] value) {
    fields.write(tag);
    fields.write(value.length);
    fields.writeBytes(value);
  }
}
