package dev.zkspark.table;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One value of the column that tells independent problems apart: text, or else an integer.
 *
 * @param number the integer's low 64 bits; 0 for text
 * @param huge whether the integer is 2^63 or more
 */
public record Key(long number, boolean huge, @Nullable String text)
    implements Comparable<Key>, Serializable {
  private static final Comparator<Key> ORDER =
      Comparator.comparing(Key::huge)
          .thenComparingLong(Key::number)
          .thenComparing(Key::text, Comparator.nullsFirst(Comparator.naturalOrder()));

  /** An integer key. */
  public static Key of(long number) {
    return of(number, true);
  }

  /** An integer key, from the bits of a signed or unsigned number. */
  public static Key of(long bits, boolean signed) {
    return new Key(bits, !signed && bits < 0, null);
  }

  /** A text key. */
  public static Key of(String text) {
    return new Key(0, false, text);
  }

  @Override
  public int compareTo(Key other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    if (text != null) {
      return "'" + text + "'";
    }
    return huge ? Long.toUnsignedString(number) : Long.toString(number);
  }
}
