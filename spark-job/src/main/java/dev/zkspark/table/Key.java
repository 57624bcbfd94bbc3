package dev.zkspark.table;

import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * One value of the column that tells independent problems apart: text, or else an integer.
 *
 * @param number the integer's bits, which {@link KeyColumn} says how to read; 0 for text
 */
public record Key(long number, @Nullable String text) implements Comparable<Key>, Serializable {
  private static final Comparator<Key> ORDER =
      Comparator.comparingLong(Key::number)
          .thenComparing(Key::text, Comparator.nullsFirst(Comparator.naturalOrder()));

  /** An integer key. */
  public static Key of(long number) {
    return new Key(number, null);
  }

  /** A text key. */
  public static Key of(String text) {
    return new Key(0, text);
  }

  @Override
  public int compareTo(Key other) {
    return ORDER.compare(this, other);
  }

  @Override
  public String toString() {
    return text == null ? Long.toString(number) : "'" + text + "'";
  }
}
