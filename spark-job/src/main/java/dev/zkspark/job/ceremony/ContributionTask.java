package dev.zkspark.job.ceremony;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.field.Fr;
import dev.zkspark.field.ScalarField;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.HashedForm;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.ResumableHash;
import dev.zkspark.protocol.SecretProof;
import dev.zkspark.storage.output.ByteWriter;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Positions;
import dev.zkspark.vector.SessionRows;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/**
 * Draws a contribution's secrets, and writes the new file up to its history. It is one task, since
 * the secrets must stay in one process. The task's threads share its back end.
 *
 * @param parts of the new file, in order
 * @param challenge with which the response hash starts; null for a key, which has no such hash
 */
@SuppressWarnings("ArrayRecordComponent") // Tasks are never compared.
record ContributionTask(
    List<Part> parts,
    Secrets.Recipe recipe,
    byte @Nullable [] challenge,
    Placement placement,
    PartFiles files,
    LongAccumulator bytesDone)
    implements Serializable {
  /** A core multiplies this many points in under a second. */
  private static final int CPU_CHUNK_ROWS = 1 << 9;

  /** Some bytes of the new file. */
  sealed interface Part extends Serializable {}

  /** Bytes that stay as they are. */
  record Copied(Segment bytes) implements Part {}

  /** A list whose point j is multiplied by constant ratio^j. */
  record Scaled(Records list, Secrets.Factor constant, Secrets.Factor ratio) implements Part {}

  /** {@code state} is that of the response hash. */
  record Done(Segment.Stored file, List<SecretProof> key, byte[] state, TaskTimes times)
      implements Serializable {}

  /** Bytes for the file, and for the response hash. */
  private record Chunk(byte[] stored, byte[] hashed, TaskTimes times) {}

  Done run(Backend backend) {
    ResumableHash response = new ResumableHash().add(challenge == null ? new byte[0] : challenge);
    TaskClock clock = new TaskClock();
    AtomicReference<TaskTimes> times = new AtomicReference<>(clock.times());
    boolean onGpu = placement.device() == Device.GPU;
    try (Secrets secrets = new Secrets(recipe);
        ByteWriter out = files.bytes();
        Pipeline<Chunk> chunks =
            new Pipeline<>(
                onGpu ? Pipeline.FEEDING_THREADS : placement.taskSlots(),
                chunk -> response.add(chunk.hashed()),
                chunk -> times.accumulateAndGet(write(chunk, out), TaskTimes::plus))) {
      for (Part part : parts) {
        if (part instanceof Scaled scaled) {
          Records list = scaled.list();
          Fr constant = secrets.value(scaled.constant());
          Fr ratio = secrets.value(scaled.ratio());
          long step = onGpu ? Pipeline.CHUNK_BYTES / list.encoding().bytes() : CPU_CHUNK_ROWS;
          chunks.add(list.count(), step, rows -> scale(backend, list, rows, constant, ratio));
        } else {
          Segment bytes = ((Copied) part).bytes();
          chunks.add(bytes.length(), Pipeline.CHUNK_BYTES, range -> copy(bytes, range));
        }
      }
      chunks.drain();
      TaskTimes total = Objects.requireNonNull(times.get());
      return new Done(out.finish(), secrets.proofs(), response.state(), total);
    }
  }

  private TaskTimes write(Chunk chunk, ByteWriter out) {
    TaskClock clock = new TaskClock();
    out.write(ByteBuffer.wrap(chunk.stored()));
    bytesDone.add(chunk.stored().length);
    clock.didWrite();
    return chunk.times().plus(clock.times());
  }

  private static Chunk copy(Segment segment, RowRange range) {
    TaskClock clock = new TaskClock();
    byte[] bytes = Pipeline.read(segment, range);
    clock.didRead();
    return new Chunk(bytes, new byte[0], clock.times());
  }

  /** A point outside its subgroup would reveal part of a secret, so each is checked first. */
  private Chunk scale(Backend backend, Records list, RowRange range, Fr constant, Fr ratio) {
    TaskClock clock = new TaskClock();
    int count = (int) range.size();
    Group group = ((Encoding.Points) list.encoding()).group();
    Fr power = ratio.pow(range.start());
    Fr first = constant.multiply(power);
    VectorSession session = backend.openVectors(VectorSpec.of(PointSpec.of(group, true), count));
    try (session;
        RowCursor cursor = list.slice(range).open()) {
      try {
        clock.didCompute();
        SessionRows rows = new SessionRows(session);
        rows.load(cursor, count, Positions.from(0), clock);
        rows.flush();
        session.input().transform(byPowers(count, first, ratio));
        byte[] stored = read(rows.in(PointLayout.MONTGOMERY), count);
        byte[] hashed = read(rows.in(PointLayout.COMPRESSED), challenge == null ? 0 : count);
        HashedForm.COMPRESSED.convert(group, ByteBuffer.wrap(hashed));
        clock.didCompute();
        return new Chunk(stored, hashed, clock.times());
      } finally {
        power.wipe();
        first.wipe();
        session.wipe();
      }
    } catch (BadRowException bad) {
      throw list.blame(range.start() + bad.row(), bad.fault());
    }
  }

  /**
   * Multiplies element j by first * ratio^j. A back end scales only as part of an FFT, so this is a
   * batch of FFTs of size one.
   */
  private static Transform byPowers(int count, Fr first, Fr ratio) {
    ScalarField field = first.field();
    int logCount = Integer.SIZE - Integer.numberOfLeadingZeros(count - 1);
    Scaling powers =
        new Scaling(first, field.one(), ratio, field.one(), 0, logCount, Order.NATURAL);
    return new Transform(
        0, count, field.one(), Order.NATURAL, Order.NATURAL, powers, Scaling.none(field));
  }

  private static byte[] read(SessionRows rows, int count) {
    ByteBuffer bytes = ByteBuffer.allocate(count * rows.width());
    for (int done = 0; done < count; done += rows.capacity()) {
      bytes.put(rows.read(Positions.from(done), Math.min(rows.capacity(), count - done)));
    }
    return bytes.array();
  }
}
