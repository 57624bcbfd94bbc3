package dev.zkspark.job.convert;

import dev.zkspark.compute.ColumnSpec;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.Progress;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.Contents;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Records;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.Columns;
import dev.zkspark.table.RowRange;
import dev.zkspark.table.Slice;
import dev.zkspark.table.output.PartWriter;
import dev.zkspark.table.output.Shape;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.apache.spark.util.LongAccumulator;

/** Imports a file's lists as tables. One Spark job handles all lists, so they share the slots. */
public record ImportJob(Cluster cluster, boolean checkSubgroup, boolean reduceScalars) {
  /** Imports a binary file, and commits the output. */
  public Imported run(Contents contents, StagedOutput output) {
    long bytes = contents.lists().stream().mapToLong(list -> list.end() - list.offset()).sum();
    Division division = Division.of(cluster, bytes);
    List<Work> work = new ArrayList<>();
    if (!contents.points().isEmpty()) {
      work.add(new SinglePoints(contents.points(), checkSubgroup));
    }
    Map<String, Long> tables = new LinkedHashMap<>();
    for (Records list : contents.lists()) {
      ColumnSpec spec = list.encoding().spec(checkSubgroup, reduceScalars);
      List<RowRange> ranges = division.ranges(list.count(), list.encoding().bytes());
      work.addAll(parts(list.name(), spec, ranges.stream().map(list::slice).toList()));
      tables.put(list.name(), list.count());
    }
    return run(contents.curve(), contents.header(), tables, work, output);
  }

  /** Imports text with one point or one scalar a line, and commits the output. */
  public Imported runOnLines(InputFile file, Columns column, StagedOutput output) {
    TextLines.Census census = TextLines.count(cluster, file, column);
    ColumnSpec spec = column.elementSpec(checkSubgroup);
    Imported imported =
        run(
            spec.kind().curve(),
            Map.of(),
            Map.of("", census.rows()),
            parts("", spec, census.slices()),
            output);
    return new Imported(
        imported.curve(),
        imported.header(),
        imported.points(),
        imported.tables(),
        imported.times().plus(census.times()));
  }

  private List<Work> parts(String table, ColumnSpec spec, List<? extends Slice> slices) {
    Transcoder transcoder = Transcoder.toTable(spec);
    return IntStream.range(0, slices.size())
        .<Work>mapToObj(number -> new TablePart(table, number, slices.get(number), transcoder))
        .toList();
  }

  private Imported run(
      Curve curve,
      Map<String, Object> header,
      Map<String, Long> tables,
      List<Work> work,
      StagedOutput output) {
    List<Done> results;
    long rows = tables.values().stream().reduce(0L, Long::sum);
    try (Progress progress = cluster.progress("import", rows)) {
      Context context = new Context(cluster.placement(), output.parts(), progress.rows());
      results =
          Tasks.collect(
              "import", Tasks.distribute(cluster.spark(), work), own -> own.next().run(context));
    }
    Map<String, String> points = new LinkedHashMap<>();
    Map<String, List<Part>> parts = new HashMap<>();
    TaskTimes times = TaskTimes.NONE;
    for (Done done : results) {
      points.putAll(done.points());
      done.parts()
          .forEach((table, part) -> parts.computeIfAbsent(table, t -> new ArrayList<>()).add(part));
      times = times.plus(done.times());
    }
    output.commitTables(parts);
    return new Imported(curve, header, points, tables, times);
  }

  private record Context(Placement placement, PartFiles parts, LongAccumulator progress)
      implements Serializable {}

  private record Done(Map<String, String> points, Map<String, Part> parts, TaskTimes times)
      implements Serializable {}

  private interface Work extends Serializable {
    Done run(Context context);
  }

  private record TablePart(String table, int number, Slice slice, Transcoder transcoder)
      implements Work {
    @Override
    public Done run(Context context) {
      TaskClock clock = new TaskClock();
      Encoding target = transcoder.target();
      AtomicLong index = new AtomicLong(slice.range().start());
      try (PartWriter writer =
          new PartWriter(context.parts(), number, Shape.vector(target.kind()))) {
        transcoder.run(
            context.placement(),
            slice,
            clock,
            encoded -> {
              int rows = encoded.remaining() / target.bytes();
              writer.write(null, index.getAndAdd(rows), encoded);
              context.progress().add(rows);
            });
        Part part = writer.finish();
        clock.didWrite();
        return new Done(Map.of(), Map.of(table, part), clock.times());
      }
    }
  }

  private record SinglePoints(List<Records> points, boolean checkSubgroup) implements Work {
    @Override
    public Done run(Context context) {
      TaskClock clock = new TaskClock();
      Map<String, String> found = new LinkedHashMap<>();
      for (Records point : points) {
        Encoding.Points stored = (Encoding.Points) point.encoding();
        Encoding compressed = new Encoding.Points(stored.group(), PointLayout.COMPRESSED);
        byte[] bytes = new byte[compressed.bytes()];
        new Transcoder(stored.spec(checkSubgroup, false), compressed)
            .run(
                context.placement(), point.slice(new RowRange(0, 1)), clock, row -> row.get(bytes));
        found.put(point.name(), "0x" + HexFormat.of().formatHex(bytes));
      }
      return new Done(found, Map.of(), clock.times());
    }
  }
}
