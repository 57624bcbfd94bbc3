package dev.zkspark.formats;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.spark.BadInputException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Reads the Groth16 parameters that {@code Parameters::write} of bellman or bellperson saves: six
 * points, then six lists of points, each after its 32-bit count.
 */
public final class Bellman {
  private static final Encoding G1 =
      new Encoding.Points(Group.BLS12_381_G1, PointLayout.UNCOMPRESSED);
  private static final Encoding G2 =
      new Encoding.Points(Group.BLS12_381_G2, PointLayout.UNCOMPRESSED);

  private static final List<String> STORED = List.of("ic", "h", "l", "a", "b_g1", "b_g2");
  private static final List<String> REPORTED = List.of("ic", "a", "b_g1", "b_g2", "l", "h");

  /** The six key points, three in G1 and three in G2, take as many bytes as nine in G1. */
  private static final int KEY_WIDTHS = 9;

  private record Extent(long offset, long count) {}

  private Bellman() {}

  /** Refuses another format, a truncated file or BN254. Ceremony data may follow the lists. */
  public static Contents read(InputFile file) {
    Signature.refuseOthers(file, "bellman's Groth16 parameters");
    Map<String, Extent> extents = locate(file, G1.bytes()).orElseThrow(() -> misfit(file));
    List<Records> lists = new ArrayList<>();
    for (String name : REPORTED) {
      Extent extent = Objects.requireNonNull(extents.get(name));
      lists.add(
          new Records(
              file, name, extent.offset(), extent.count(), KeyPoints.isInG2(name) ? G2 : G1));
    }
    long end = lists.stream().mapToLong(Records::end).max().orElseThrow();
    return new Contents(
        Curve.BLS12_381,
        Map.of("trailing_bytes", file.length() - end),
        KeyPoints.locate(file, 0, G1, G2),
        lists);
  }

  /** The file has no magic word, so format and curve show only in whether its counts fit it. */
  private static Optional<Map<String, Extent>> locate(InputFile file, int g1Bytes) {
    Map<String, Extent> extents = new HashMap<>();
    long offset = (long) KEY_WIDTHS * g1Bytes;
    for (String name : STORED) {
      if (offset + Integer.BYTES > file.length()) {
        return Optional.empty();
      }
      long count = Integer.toUnsignedLong(file.read(offset, Integer.BYTES).getInt());
      if (count == 0 && name.equals("ic")) {
        return Optional.empty(); // Every circuit has at least one input: the constant 1.
      }
      extents.put(name, new Extent(offset + Integer.BYTES, count));
      offset += Integer.BYTES + count * g1Bytes * (KeyPoints.isInG2(name) ? 2 : 1);
    }
    return offset <= file.length() ? Optional.of(extents) : Optional.empty();
  }

  private static BadInputException misfit(InputFile file) {
    return file.refusal(
        locate(file, PointLayout.UNCOMPRESSED.bytes(Group.BN254_G1)).isPresent()
            ? "the file is laid out for BN254, but bellman's parameters are read for BLS12-381 only"
            : "the file is truncated or damaged, or is not bellman's Groth16 parameters: the counts"
                + " of its lists do not fit its %s bytes".formatted(file.length()));
  }
}
