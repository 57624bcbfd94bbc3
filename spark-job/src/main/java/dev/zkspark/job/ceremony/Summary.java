package dev.zkspark.job.ceremony;

import dev.zkspark.curve.Curve;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.History;
import dev.zkspark.formats.Label;
import java.util.HexFormat;
import java.util.List;

/**
 * What a command has found or made.
 *
 * @param power of the ceremony's file, or of the key's domain
 * @param contributions oldest first
 * @param rows the points that were checked or, for a new ceremony, written
 */
public record Summary(
    Curve curve, int power, List<Entry> contributions, long rows, TaskTimes times) {
  /** A contribution, with the hash by which its contributor knows it, in hexadecimal after 0x. */
  public record Entry(Label label, String hash) {
    static List<Entry> of(List<? extends History.Entry> records) {
      return records.stream()
          .map(each -> new Entry(each.label(), "0x" + HexFormat.of().formatHex(each.hash())))
          .toList();
    }
  }
}
