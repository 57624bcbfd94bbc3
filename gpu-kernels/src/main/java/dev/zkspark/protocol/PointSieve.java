package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.EncodedColumn;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import java.util.ArrayList;
import java.util.List;

/**
 * Decompresses and checks the commitments or proofs of many rows, of which any number may be bad.
 *
 * <p>A session names only its first bad point, so the rows after that take another attempt. Each
 * attempt is a few times as long as the last one got, which keeps the work linear in the rows.
 */
public final class PointSieve {
  private static final Group GROUP = Blobs.CURVE.g1();
  private static final int GROWTH = 4;

  /** Bounds a session, and with it what one bad point wastes. */
  private static final int MOST_POINTS = 1 << 15;

  private final VectorSession session;
  private final List<Result> results = new ArrayList<>();

  /** What has become of a row. */
  public sealed interface Result {}

  /** All its points are in G1. */
  public record Good(PointList points) implements Result {}

  /** Its first point that is not, counted from 0. */
  public record Bad(int point, Fault fault) implements Result {}

  private PointSieve(VectorSession session) {
    this.session = session;
  }

  /** A result for each row of up to 128 compressed points, which lie end to end. */
  public static List<Result> sift(Backend backend, List<byte[]> rows) {
    if (rows.isEmpty()) {
      return List.of();
    }
    int longest = rows.stream().mapToInt(PointSieve::count).reduce(1, Math::max);
    int points = ScalarBatches.roundUp((int) Math.min(MOST_POINTS, (long) longest * rows.size()));
    try (VectorSession session =
        backend.openVectors(VectorSpec.of(PointSpec.of(GROUP, true), points))) {
      PointSieve sieve = new PointSieve(session);
      int most = points / longest;
      for (int done = 0, length = most; done < rows.size(); done = sieve.results.size()) {
        sieve.attempt(rows.subList(done, Math.min(rows.size(), done + length)));
        length = Math.min(most, GROWTH * (sieve.results.size() - done));
      }
      return sieve.results;
    }
  }

  /** Settles the rows up to and including the first bad one. */
  private void attempt(List<byte[]> rows) {
    try {
      keep(rows);
    } catch (BadRowException bad) {
      int row = 0;
      int point = (int) bad.row();
      while (point >= count(rows.get(row))) {
        point -= count(rows.get(row++));
      }
      // The failure has lost the points of the good rows before it.
      keep(rows.subList(0, row));
      results.add(new Bad(point, bad.fault()));
    }
  }

  private void keep(List<byte[]> rows) {
    if (rows.isEmpty()) {
      return;
    }
    load(rows);
    // One array for all rows would be so large that allocating it starts a garbage collection.
    int width = PointLayout.UNCOMPRESSED.bytes(GROUP);
    List<byte[]> decoded = rows.stream().map(row -> new byte[count(row) * width]).toList();
    session.pointVector(VectorSpec.INPUT).readFirst(decoded, PointLayout.UNCOMPRESSED);
    decoded.forEach(points -> results.add(new Good(new PointList(GROUP, points))));
  }

  private void load(List<byte[]> rows) {
    EncodedColumn<PointLayout> column = session.points();
    column.clear();
    session.clear();
    for (byte[] row : rows) {
      for (int at = 0; at < row.length; at += Blobs.POINT_BYTES) {
        if (column.size() == column.capacity()) {
          session.append();
        }
        column.slots().put(column.size() * column.slotBytes(), row, at, Blobs.POINT_BYTES);
        column.added(PointLayout.COMPRESSED, 1);
      }
    }
    session.append();
  }

  private static int count(byte[] row) {
    return row.length / Blobs.POINT_BYTES;
  }
}
