package dev.zkspark.kzg;

import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.Origin;
import dev.zkspark.table.Packed;
import dev.zkspark.table.Tasks;
import dev.zkspark.table.frame.BlockBuilder;
import dev.zkspark.table.frame.Producer;
import dev.zkspark.table.frame.Window;
import dev.zkspark.table.parquet.Field;
import dev.zkspark.table.parquet.Values;
import java.io.Serializable;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/** Works on one partition of a DataFrame. A row of the result is kept as its serialized values. */
record KzgFrameTask(KzgSettings settings, Tables tables, List<Field> fields, boolean marksRejects)
    implements Serializable {
  /** A row on its way, with its blob or else the reason why it has none. */
  private record Pending(
      List<@Nullable Object> values, @Nullable Blob blob, @Nullable String reason) {}

  /** Where a blob's products are. They become objects only when its row is due. */
  private record Proved(List<Prover.Column> batch, int place) {}

  Producer<TaskTimes> start(Iterator<Row> rows) {
    return new Partition(rows);
  }

  static Iterator<Row> read(Window window) {
    Window.Cursor cursor = window.read(1);
    return Stream.generate(() -> unpack(cursor)).limit(window.rows()).iterator();
  }

  private static Row unpack(Window.Cursor cursor) {
    cursor.advance(1);
    Values packed = cursor.values(0);
    packed.next();
    ByteBuffer bytes = ByteBuffer.allocate(packed.length());
    packed.copyTo(bytes, 0);
    return RowFactory.create((Object[]) Packed.unpack(bytes.array()));
  }

  /** It holds no session while it pulls rows, which another job on the same GPU may be making. */
  private final class Partition implements Producer<TaskTimes> {
    private final Iterator<Row> rows;
    private final BlobColumns columns = new BlobColumns(KzgFrameJob.INPUT, fields, settings);
    private final TaskClock clock = new TaskClock();
    private final Queue<Pending> pending = new ArrayDeque<>();
    private final Queue<Proved> proved = new ArrayDeque<>();
    private long rowsRead;

    Partition(Iterator<Row> rows) {
      this.rows = rows;
    }

    @Override
    public boolean addRow(BlockBuilder block) {
      clock.didWrite();
      if (pending.isEmpty()) {
        nextBatch();
      }
      Pending row = pending.poll();
      if (row == null) {
        return false;
      }
      row.values()
          .addAll(
              row.blob() == null
                  ? Collections.nCopies(settings.products().size(), null)
                  : products(proved.remove()));
      if (marksRejects) {
        row.values().add(row.reason());
      }
      block.put(0, Packed.pack(row.values().toArray()));
      return true;
    }

    @Override
    public TaskTimes finish() {
      return clock.times();
    }

    private void nextBatch() {
      int size = settings.batchBlobs(tables.placement(), true);
      for (; pending.size() < size && rows.hasNext(); rowsRead++) {
        pending.add(decode(rows.next()));
      }
      clock.didRead();
      List<Blob> blobs = pending.stream().map(Pending::blob).filter(Objects::nonNull).toList();
      if (!blobs.isEmpty()) {
        proved.addAll(tables.prove(settings, blobs.size(), prover -> prove(prover, blobs)));
      }
      clock.didCompute();
    }

    private Pending decode(Row row) {
      List<@Nullable Object> carried = new ArrayList<>();
      IntStream.range(0, row.length()).forEach(column -> carried.add(row.get(column)));
      carried.remove(columns.blob());
      try {
        return new Pending(carried, columns.decode(column -> stored(row.get(column))), null);
      } catch (Rejection bad) {
        if (marksRejects) {
          return new Pending(carried, null, bad.reason());
        }
        String partition = "partition " + TaskContext.getPartitionId() + " of " + KzgFrameJob.INPUT;
        throw bad.at(new Origin(partition, rowsRead, fields.get(bad.column).name()), "markRejects");
      }
    }
  }

  private static List<Proved> prove(Prover prover, List<Blob> blobs) {
    List<Proved> proved = new ArrayList<>();
    for (Iterator<Blob> left = blobs.iterator(); left.hasNext(); ) {
      Tasks.stopIfCancelled();
      int count = 0;
      for (; left.hasNext() && prover.hasRoom(); count++) {
        prover.add(left.next());
      }
      List<Prover.Column> batch = prover.finish();
      IntStream.range(0, count).forEach(place -> proved.add(new Proved(batch, place)));
    }
    return proved;
  }

  private List<Object> products(Proved blob) {
    List<Object> values = new ArrayList<>();
    for (Product product : settings.products()) {
      List<byte[]> elements = new ArrayList<>();
      for (ByteBuffer piece : blob.batch().get(values.size()).of(blob.place())) {
        while (piece.hasRemaining()) {
          byte[] element = new byte[product.width];
          piece.get(element);
          elements.add(element);
        }
      }
      values.add(
          product.isList ? CollectionConverters.asScala(elements).toList() : elements.get(0));
    }
    return values;
  }

  private static byte @Nullable [] stored(@Nullable Object value) {
    if (value instanceof String text) {
      return text.getBytes(StandardCharsets.UTF_8);
    }
    return value instanceof Number number
        ? new BigDecimal(number.toString()).toBigInteger().toByteArray()
        : (byte[]) value;
  }
}
