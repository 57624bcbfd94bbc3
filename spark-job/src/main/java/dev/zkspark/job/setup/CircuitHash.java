package dev.zkspark.job.setup;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.formats.Hash;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.job.setup.SetupPlan.Tile;
import dev.zkspark.storage.FileInput;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * The hash by which snarkjs ties a key to its circuit and ceremony: of the six single points, and
 * of the lists IC, D, L, A, B in G1 and B in G2, each after its length. D holds the differences of
 * powers a domain apart. A hash cannot be split, so its bytes stream through the driver.
 */
final class CircuitHash {
  /** snarkjs hashes D in chunks of this many points, and fills the last chunk past the list's end. */
  private static final long DIFFERENCES_IN_CHUNK = 1 << 14;

  private static final int POINTS_AT_ONCE = 1 << 12;

  private final Hash hash = new Hash();
  private final Start start;
  private final HashedForm form;
  private final LongConsumer progress;

  /**
   * What is known before any tile is.
   *
   * @param points the key's single points
   * @param differences the points of D, uncompressed
   */
  record Start(SetupPlan plan, long domain, List<Point> points, List<Segment> differences) {
    /** How many bytes of points the hash takes. */
    long bytes() {
      return Segment.total(differences)
          + plan.tiles().stream()
              .mapToLong(tile -> tile.wires().size() * PointLayout.UNCOMPRESSED.bytes(plan.group(tile.list())))
              .sum();
    }
  }

  /** {@code progress} is told of the bytes as they are hashed. */
  CircuitHash(Start start, HashedForm form, LongConsumer progress) {
    this.start = start;
    this.form = form;
    this.progress = progress;
    start.points().forEach(point -> hash.add(form.of(point)));
  }

  /** How many points of D are hashed. Its length is always given as the domain's less one. */
  static long differences(long domain) {
    return domain > DIFFERENCES_IN_CHUNK ? domain : domain - 1;
  }

  /** Takes the plan's next tile, whose points are uncompressed. */
  void add(Tile tile, Segment points) {
    Group group = start.plan().group(tile.list());
    RowRange wires = start.plan().wires(tile.list());
    if (tile.wires().start() == wires.start()) {
      if (tile.list() == PointList.L) {
        addLength(start.domain() - 1);
        start.differences().forEach(part -> addPoints(group, part));
      }
      addLength(wires.size());
    }
    addPoints(group, points);
  }

  byte[] finish() {
    return hash.finish();
  }

  private void addLength(long points) {
    hash.add(ByteBuffer.allocate(Integer.BYTES).putInt(0, (int) points));
  }

  private void addPoints(Group group, Segment points) {
    ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(points.length(), POINTS_AT_ONCE * (long) form.layout().bytes(group)));
    try (FileInput input = points.open()) {
      for (long done = 0; done < points.length(); done += chunk.capacity()) {
        chunk.clear().limit((int) Math.min(chunk.capacity(), points.length() - done));
        input.readFully(chunk, points.offset() + done);
        hash.add(form.convert(group, chunk.flip()));
        progress.accept(chunk.limit());
      }
    }
  }
}
