package dev.zkspark.job.convert;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Encoding;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Scan;
import dev.zkspark.table.Slice;
import java.io.Serializable;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.util.LongAccumulator;

/** Writes a table's points or scalars, by position, as one file. */
public record ExportJob(Cluster cluster, boolean checkSubgroup, Encoding target, Style style) {
  private static final int TEXT_BUFFER_BYTES = 1 << 18;

  /** An upper bound on the length of one value's line. */
  private static final int LINE_BYTES = 1 << 10;

  /** How the encoded rows appear in the file. */
  public enum Style {
    RAW,
    HEX_LINES,
    /** One decimal number a line. The target encoding must be big-endian scalars. */
    DECIMAL_LINES
  }

  /** The size of the file written, and the tasks' times. */
  public record Result(long bytes, TaskTimes times) {}

  /** Writes the file and commits it. */
  public Result run(Scan scan, StagedOutput output) {
    long rows = scan.rows();
    List<RowRange> ranges =
        Division.of(cluster, rows * target.bytes()).ranges(rows, target.bytes());
    Transcoder transcoder = new Transcoder(sourceSpec(scan), target);
    List<Written> written;
    try (Progress progress = cluster.progress("export", rows)) {
      Task task = new Task(cluster.placement(), transcoder, style, output.parts(), progress.rows());
      written =
          Tasks.collect("export", scan.inPositionOrder(ranges), slices -> task.run(slices.next()));
    }
    List<Segment> segments = written.stream().<Segment>map(Written::segment).toList();
    long bytes = Segment.total(segments);
    try (Progress progress = cluster.progress("export, joining", bytes)) {
      output.commitFile(segments, progress.rows());
    }
    return new Result(
        bytes, written.stream().map(Written::times).reduce(TaskTimes.NONE, TaskTimes::plus));
  }

  /** Points are read back through their input slots, which must also fit the target encoding. */
  private ColumnSpec sourceSpec(Scan scan) {
    ColumnSpec stored = scan.elementSpec(checkSubgroup);
    return stored instanceof PointSpec points
        ? new PointSpec(points.group(), Math.max(points.slotBytes(), target.bytes()), checkSubgroup)
        : stored;
  }

  private record Written(Segment.Stored segment, TaskTimes times) implements Serializable {}

  private record Task(
      Placement placement,
      Transcoder transcoder,
      Style style,
      PartFiles parts,
      LongAccumulator progress)
      implements Serializable {

    Written run(Slice slice) {
      TaskClock clock = new TaskClock();
      try (ByteWriter writer = parts.bytes()) {
        transcoder.run(placement, slice, clock, encoded -> write(encoded, writer));
        Segment.Stored segment = writer.finish();
        clock.didWrite();
        return new Written(segment, clock.times());
      }
    }

    private void write(ByteBuffer encoded, ByteWriter writer) {
      progress.add(encoded.remaining() / transcoder.target().bytes());
      if (style == Style.RAW) {
        writer.write(encoded);
        return;
      }
      byte[] value = new byte[transcoder.target().bytes()];
      ByteBuffer text = ByteBuffer.allocate(TEXT_BUFFER_BYTES);
      while (encoded.hasRemaining()) {
        encoded.get(value);
        putLine(value, text);
        if (text.remaining() < LINE_BYTES || !encoded.hasRemaining()) {
          writer.write(text.flip());
          text.clear();
        }
      }
    }

    private void putLine(byte[] value, ByteBuffer text) {
      if (style == Style.DECIMAL_LINES) {
        text.put(new BigInteger(1, value).toString().getBytes(StandardCharsets.US_ASCII));
      } else {
        HexFormat hex = HexFormat.of();
        for (byte b : value) {
          text.put((byte) hex.toHighHexDigit(b)).put((byte) hex.toLowHexDigit(b));
        }
      }
      text.put((byte) '\n');
    }
  }
}
