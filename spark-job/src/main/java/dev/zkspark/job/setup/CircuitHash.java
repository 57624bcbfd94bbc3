package dev.zkspark.job.setup;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.formats.Hash;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.job.setup.SetupTask.Written;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;

/**
 * The hash by which snarkjs ties a key to its circuit and ceremony: of the six single points, and
 * of the lists IC, D, L, A, B in G1 and B in G2, each after its length. D holds the differences of
 * powers a domain apart. A hash cannot be split, so its bytes stream through the driver.
 *
 * @param points the key's single points
 * @param differences the points of D, uncompressed
 */
record CircuitHash(SetupPlan plan, long domain, List<Point> points, List<Segment> differences) {
  /** snarkjs hashes D in chunks of this many points, and fills the last chunk past D's end. */
  private static final long DIFFERENCES_IN_CHUNK = 1 << 14;

  private static final int POINTS_AT_ONCE = 1 << 12;

  /** How many points of D are hashed. Its length is given as the domain's less one all the same. */
  static long hashedDifferences(long domain) {
    return domain > DIFFERENCES_IN_CHUNK ? domain : domain - 1;
  }

  /** The size of the lists that are hashed. */
  long bytes() {
    long bytes = Segment.total(differences);
    for (Tile tile : plan.tiles()) {
      bytes += tile.wires().size() * PointLayout.UNCOMPRESSED.bytes(plan.group(tile.list()));
    }
    return bytes;
  }

  /**
   * Hashes on the calling thread.
   *
   * @param tiles gives the files of each of the plan's tiles in turn, and may wait for them
   * @param progress is told of the bytes as they are hashed
   */
  byte[] compute(HashedForm form, Function<Tile, Written> tiles, LongConsumer progress) {
    Hash hash = new Hash();
    points.forEach(point -> hash.add(form.of(point)));
    for (Tile tile : plan.tiles()) {
      Group group = plan.group(tile.list());
      Consumer<ByteBuffer> addPoints =
          chunk -> {
            hash.add(form.convert(group, chunk));
            progress.accept(chunk.remaining());
          };
      RowRange wires = plan.wires(tile.list());
      if (tile.wires().start() == wires.start()) {
        if (tile.list() == PointList.L) {
          hash.add(length(domain - 1));
          differences.forEach(part -> read(part, group, addPoints));
        }
        hash.add(length(wires.size()));
      }
      read(tiles.apply(tile).last(), group, addPoints);
    }
    return hash.finish();
  }

  private static ByteBuffer length(long points) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) points);
  }

  private static void read(Segment points, Group group, Consumer<ByteBuffer> sink) {
    long most = (long) POINTS_AT_ONCE * PointLayout.UNCOMPRESSED.bytes(group);
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(points.length(), most));
    try (FileInput input = points.open()) {
      for (long done = 0; done < points.length(); done += chunk.capacity()) {
        chunk.clear().limit((int) Math.min(chunk.capacity(), points.length() - done));
        input.readFully(chunk, points.offset() + done);
        sink.accept(chunk.flip());
      }
    }
  }
}
