package dev.zkspark.job.convert;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.ElementKind;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.setup.SetupList;
import dev.zkspark.formats.setup.Transfers;
import dev.zkspark.formats.setup.TrustedSetup;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.output.PartWriter;
import dev.zkspark.table.output.Shape;
import dev.zkspark.vector.Fft;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Checks a KZG setup and writes its lists as tables. A setup is small, so one task does it. */
public final class SetupImport {
  private SetupImport() {}

  /** Writes the tables and commits them. */
  public static Imported run(Cluster cluster, String path, StagedOutput output) {
    TrustedSetup setup = TrustedSetup.read(InputFile.at(cluster.spark(), path));
    Placement placement = cluster.placement();
    cluster.awaitExecutor();
    PartFiles parts = output.parts();
    Written written =
        Tasks.collect(
                "import the setup",
                Tasks.distribute(cluster.spark(), List.of(setup)),
                own -> placement.compute(backend -> new Task(parts).run(own.next(), backend)))
            .get(0);
    output.commitTables(written.parts());
    Map<String, Object> header = new LinkedHashMap<>();
    header.put("g1_points", (long) setup.g1().size());
    header.put("g2_points", (long) setup.g2Monomial().size());
    return new Imported(Blobs.CURVE, header, Map.of(), written.rows(), written.times());
  }

  private record Written(Map<String, List<Part>> parts, Map<String, Long> rows, TaskTimes times)
      implements Serializable {}

  private static final class Task {
    private final PartFiles files;
    private final TaskClock clock = new TaskClock();
    private final Map<String, List<Part>> parts = new LinkedHashMap<>();
    private final Map<String, Long> rows = new LinkedHashMap<>();

    Task(PartFiles files) {
      this.files = files;
    }

    Written run(TrustedSetup setup, Backend backend) {
      setup.check(backend);
      SetupList g1 = setup.g1();
      int logSize = SetupList.logCeiling(g1.size());
      try (VectorSession session = open(backend, g1)) {
        Transfers.load(g1, session);
        if (setup.g1Lagrange() == null) {
          session.input().transform(SetupList.TO_LAGRANGE.whole(logSize, 1));
        }
        write(SetupList.G1_LAGRANGE, session, g1, Order.NATURAL);
        write(SetupList.G1_LAGRANGE + "_brp", session, g1, Order.BIT_REVERSED);
        SetupList monomial = setup.g1Monomial();
        if (monomial == null) {
          session.input().transform(Fft.plain(Blobs.CURVE).whole(logSize, 1));
        } else {
          Transfers.load(monomial, session);
        }
        write(SetupList.G1_MONOMIAL, session, g1, Order.NATURAL);
      }
      SetupList g2 = setup.g2Monomial();
      try (VectorSession session = open(backend, g2)) {
        Transfers.load(g2, session);
        write(g2.name(), session, g2, Order.NATURAL);
      }
      return new Written(parts, rows, clock.times());
    }

    /** Skips the subgroup check, which the setup has already passed. */
    private static VectorSession open(Backend backend, SetupList list) {
      return backend.openVectors(VectorSpec.of(PointSpec.of(list.group(), false), list.size()));
    }

    /** Writes the session's points as a table. {@code like} gives their number. */
    private void write(String table, VectorSession session, SetupList like, Order order) {
      ElementKind kind = session.input().kind();
      int size = like.size();
      int width = kind.bytes();
      byte[] points = Transfers.read(session, size, PointLayout.UNCOMPRESSED);
      clock.didCompute();
      try (PartWriter writer = new PartWriter(files, 0, Shape.vector(kind))) {
        for (int position = 0; position < size; position++) {
          int index = (int) order.indexAt(position, SetupList.logCeiling(size));
          writer.write(null, position, ByteBuffer.wrap(points, index * width, width));
        }
        parts.put(table, List.of(writer.finish()));
      }
      rows.put(table, (long) size);
      clock.didWrite();
    }
  }
}
