package dev.zkspark.job.fft;

import dev.zkspark.spark.CheckedShuffle;
import dev.zkspark.spark.Packed;
import dev.zkspark.vector.SessionRows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.roaringbitmap.RoaringBitmap;
import scala.Tuple2;

/**
 * The records of the shuffle between two stages. A record is either a piece of a tile (the sender's
 * number, the index of the piece's first element in the tile, and the elements) or a packed {@link
 * Note}.
 */
final class Messages {
  /** Small enough to stay in a core's cache from one copy to the next. */
  private static final int PIECE_BYTES = 1 << 19;

  private static final int HEADER_BYTES = 2 * Integer.BYTES;
  private static final int NOTE = -1;

  private Messages() {}

  /** Sends each message to the task that its key names. */
  static JavaRDD<ByteBuffer> shuffle(JavaPairRDD<Integer, ByteBuffer> messages) {
    HashPartitioner byTask = new HashPartitioner(messages.getNumPartitions());
    return CheckedShuffle.of(
            messages.partitionBy(byTask), CheckedShuffle.INTS, CheckedShuffle.BUFFERS)
        .values();
  }

  /** Sends a packed refusal to every task, in place of a note. */
  static Iterator<Tuple2<Integer, ByteBuffer>> toAll(byte[] refusal, int tasks) {
    ByteBuffer message = asNote(refusal);
    return IntStream.range(0, tasks).mapToObj(task -> new Tuple2<>(task, message)).iterator();
  }

  private static ByteBuffer asNote(byte[] packed) {
    return ByteBuffer.allocate(Integer.BYTES + packed.length).putInt(NOTE).put(packed).flip();
  }

  /**
   * Stages the tiles that {@code task} received from the tasks of {@code stage}.
   *
   * @return the note from the task with the same number in {@code stage}
   * @throws IllegalStateException unless every element came exactly once
   */
  static Note receive(
      Iterator<ByteBuffer> messages,
      FftPlan plan,
      FftPlan.Stage stage,
      int task,
      SessionRows target) {
    RoaringBitmap arrived = new RoaringBitmap();
    List<Note> notes = new ArrayList<>();
    while (messages.hasNext()) {
      ByteBuffer message = messages.next();
      int sender = message.getInt();
      if (sender == NOTE) {
        notes.add(unpack(message));
        continue;
      }
      Tile tile = plan.tile(stage, sender, task);
      int first = message.getInt();
      long start = tile.offset() + first;
      long end = start + message.remaining() / target.width();
      require(plan.firstPeer(sender) == plan.firstPeer(task) && !arrived.intersects(start, end));
      arrived.add(start, end);
      target.put(message, tile.destinations(first));
    }
    Tile own = plan.tile(stage, task, task);
    long rows = own.receiverLines().size() * own.receiverLength();
    require(notes.size() == 1 && arrived.getLongCardinality() == rows && arrived.last() < rows);
    return notes.get(0);
  }

  private static Note unpack(ByteBuffer message) {
    byte[] packed = new byte[message.remaining()];
    message.get(packed);
    return (Note) Packed.unpack(packed);
  }

  private static void require(boolean delivered) {
    if (!delivered) {
      throw new IllegalStateException("Spark's shuffle lost, repeated or misdirected a tile");
    }
  }

  /**
   * A task's tiles, read from its session as Spark asks for them, and then its note. All pieces
   * share one buffer. Spark writes each before it asks for the next; if a shuffle did not, the
   * headers would repeat, and the receivers would notice.
   */
  static final class Sender implements Iterator<Tuple2<Integer, ByteBuffer>> {
    private final FftPlan plan;
    private final FftPlan.Stage stage;
    private final int task;
    private final TaskVector taskVector;
    private final ByteBuffer buffer = ByteBuffer.allocate(HEADER_BYTES + PIECE_BYTES);
    private int tilesSent;
    private int first;
    private boolean finished;

    Sender(FftPlan plan, FftPlan.Stage stage, int task, TaskVector taskVector) {
      this.plan = plan;
      this.stage = stage;
      this.task = task;
      this.taskVector = taskVector;
    }

    @Override
    public boolean hasNext() {
      return !finished;
    }

    @Override
    public Tuple2<Integer, ByteBuffer> next() {
      if (finished) {
        throw new NoSuchElementException();
      }
      taskVector.clock().didWrite();
      if (tilesSent < plan.tasksPerVector()) {
        return nextPiece(plan.firstPeer(task) + tilesSent);
      }
      finished = true;
      return new Tuple2<>(task, asNote(Packed.pack(taskVector.finish())));
    }

    private Tuple2<Integer, ByteBuffer> nextPiece(int receiver) {
      Tile tile = plan.tile(stage, task, receiver);
      int rows = Math.min(tile.rows() - first, PIECE_BYTES / taskVector.sessionRows().width());
      rows = Math.min(rows, taskVector.sessionRows().capacity());
      ByteBuffer elements = taskVector.read(taskVector.sessionRows(), tile.sources(first), rows);
      buffer.clear().putInt(task).putInt(first).put(elements).flip();
      first += rows;
      if (first == tile.rows()) {
        first = 0;
        tilesSent++;
      }
      return new Tuple2<>(receiver, buffer);
    }
  }
}
