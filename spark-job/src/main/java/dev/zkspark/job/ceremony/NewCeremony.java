package dev.zkspark.job.ceremony;

import dev.zkspark.compute.PointEncoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Ptau;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The .ptau file of a ceremony to which nobody has contributed: every point is a generator. */
public final class NewCeremony {
  /** The greatest power with which snarkjs starts a ceremony. */
  static final int MOST_POWER = 28;

  private static final int VERSION = 1;
  private static final int POINTS_AT_ONCE = 1 << 13;

  private NewCeremony() {}

  /** A list of {@code count} generators. */
  record Run(Group group, long count) {
    long bytes() {
      return count * PointLayout.MONTGOMERY.bytes(group);
    }

    void forEachChunk(Function<Point, byte[]> encoder, int mostRows, Consumer<ByteBuffer> sink) {
      byte[] point = encoder.apply(Point.generator(group));
      ByteBuffer chunk = ByteBuffer.allocate((int) Math.min(count, mostRows) * point.length);
      while (chunk.hasRemaining()) {
        chunk.put(point);
      }
      for (long left = count; left > 0; left -= mostRows) {
        sink.accept(chunk.slice(0, (int) Math.min(left, mostRows) * point.length));
      }
    }
  }

  /** The five lists, in the order of {@link CeremonyLists}. */
  static List<Run> lists(Curve curve, int power) {
    long size = 1L << power;
    Run inG1 = new Run(curve.g1(), size);
    return List.of(
        new Run(curve.g1(), 2 * size - 1),
        new Run(curve.g2(), size),
        inG1,
        inG1,
        new Run(curve.g2(), 1));
  }

  /** Refuses a power with which snarkjs starts no ceremony. */
  public static void requirePower(int power) {
    if (power < 1 || power > MOST_POWER) {
      throw new IllegalArgumentException(
          "the power must be from 1 to " + MOST_POWER + ", but is " + power);
    }
  }

  /** Writes the bytes of {@code snarkjs powersoftau new}. */
  public static Summary write(
      Cluster cluster, Curve curve, int power, String path, boolean overwrite) {
    try (StagedOutput output =
            StagedOutput.prepareFile(cluster.spark(), path, overwrite, List.of());
        Progress progress = cluster.progress("ceremony new", Challenges.bytes(curve, power));
        ByteWriter out = output.parts().bytes()) {
      Segment header = Ptau.header(curve, power, power);
      put(out, Container.fileHeader("ptau", VERSION, Ptau.CONTRIBUTIONS));
      put(out, Container.sectionHeader(Ptau.HEADER, header.length()));
      put(out, header);
      int id = Ptau.FIRST_POWERS;
      for (Run run : lists(curve, power)) {
        put(out, Container.sectionHeader(id++, run.bytes()));
        run.forEachChunk(
            point -> PointEncoder.encode(point, PointLayout.MONTGOMERY),
            POINTS_AT_ONCE,
            chunk -> {
              progress.rows().add(chunk.remaining());
              out.write(chunk);
            });
      }
      put(out, Container.sectionHeader(Ptau.CONTRIBUTIONS, Integer.BYTES));
      out.write(ByteBuffer.allocate(Integer.BYTES));
      output.commitFile(out.finish(), List.of(), progress.rows());
    }
    long rows = lists(curve, power).stream().mapToLong(Run::count).sum();
    return new Summary(curve, power, List.of(), rows, TaskTimes.NONE);
  }

  private static void put(ByteWriter out, Segment header) {
    out.write(ByteBuffer.wrap(Pipeline.read(header, new RowRange(0, header.length()))));
  }
}
