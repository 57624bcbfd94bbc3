package dev.zkspark.api;

import dev.zkspark.formats.Beacon;
import dev.zkspark.formats.Label;
import dev.zkspark.job.ceremony.Summary;
import java.util.Optional;
import java.util.OptionalInt;

/** One contribution to a ceremony or a key, as its file records it. */
public final class Contribution {
  private final Summary.Entry entry;

  Contribution(Summary.Entry entry) {
    this.entry = entry;
  }

  /**
   * The name that its contributor chose, or an empty one. No hash covers a name, so whoever has had
   * the file may have changed it. It may hold control characters.
   */
  public String name() {
    return entry.label().name();
  }

  /**
   * The hash by which its contributor knows it: 0x and 128 hexadecimal digits. snarkjs calls it the
   * response hash in a .ptau file, and the contribution hash in a key.
   */
  public String hash() {
    return entry.hash();
  }

  /** The beacon's value, in hexadecimal after 0x, unless the contribution's secret was fresh. */
  public Optional<String> beacon() {
    return Optional.ofNullable(entry.label().beacon()).map(beacon -> "0x" + beacon.hex());
  }

  /** For a beacon, the base-2 logarithm of how often its value was hashed. */
  public OptionalInt iterationsExp() {
    Beacon beacon = entry.label().beacon();
    return beacon == null ? OptionalInt.empty() : OptionalInt.of(beacon.iterationsExp());
  }

  /** The name is quoted, and its control characters are escaped. */
  @Override
  public String toString() {
    return "Contribution[name=%s, hash=%s%s]"
        .formatted(
            Label.quoted(name()), hash(), beacon().map(value -> ", beacon=" + value).orElse(""));
  }
}
