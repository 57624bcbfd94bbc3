package dev.zkspark.job.fft;

import dev.zkspark.job.fft.FftPlan.Stage;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one job's tiles on the heap between two stages, so that the shuffle carries only their
 * headers. That is possible where all tasks run in the driver's JVM. A task that finds no room, or
 * that runs after the job has closed its shelf, sends its tiles through the shuffle instead.
 *
 * <p>Tasks carry only the shelf's name. Reading removes nothing, so a receiver can be retried; and
 * each attempt of a sender has a box of its own, so headers never lead to another attempt's tiles.
 */
final class Shelf implements Serializable, AutoCloseable {
  private static final long serialVersionUID = 1L;

  /** Left to the tasks' own buffers. */
  private static final long RESERVED_BYTES = 2L << 30;

  private static final long MOST_BOX_BYTES = 1 << 30;

  /** The boxes of each open shelf, by the attempt that fills them. Guarded by the class's lock. */
  private static final Map<UUID, Map<Long, Box>> OPEN = new HashMap<>();

  private final UUID name = UUID.randomUUID();
  private final long room;

  /**
   * All that one task sends. One large array, unlike many small ones, the collector never copies.
   */
  private static final class Box {
    final FftPlan plan;
    final Stage stage;
    final int size;
    private byte @Nullable [] bytes;

    Box(FftPlan plan, Stage stage, int size) {
      this.plan = plan;
      this.stage = stage;
      this.size = size;
    }

    /** Allocated on first use, so that tasks do not take turns to zero their arrays. */
    synchronized ByteBuffer contents() {
      if (bytes == null) {
        bytes = new byte[size];
      }
      return ByteBuffer.wrap(bytes);
    }
  }

  /** Opens a shelf that takes tiles while all shelves together stay within {@code room} bytes. */
  Shelf(long room) {
    this.room = room;
    synchronized (Shelf.class) {
      OPEN.put(name, new HashMap<>());
    }
  }

  /** The room that this JVM can spare: a third, since Spark itself may fill 60% of the heap. */
  static long spareHeap() {
    return (Runtime.getRuntime().maxMemory() - RESERVED_BYTES) / 3;
  }

  /** A box of {@code size} bytes for a task's attempt to fill, or null if there is no room. */
  @Nullable ByteBuffer newBox(FftPlan plan, Stage stage, long attempt, long size) {
    return reserve(plan, stage, attempt, size) ? box(attempt) : null;
  }

  /** The box that a task's attempt has filled. */
  ByteBuffer box(long attempt) {
    Box box;
    synchronized (Shelf.class) {
      box = OPEN.getOrDefault(name, Map.of()).get(attempt);
    }
    if (box == null) {
      throw new IllegalStateException("a tile was freed before its task could read it");
    }
    return box.contents();
  }

  /** Frees the tiles that stages before {@code stage} sent, whose receivers have all succeeded. */
  void freeBefore(FftPlan plan, Stage stage) {
    synchronized (Shelf.class) {
      if (OPEN.containsKey(name)) {
        OPEN.get(name)
            .values()
            .removeIf(box -> box.plan.equals(plan) && box.stage.compareTo(stage) < 0);
      }
    }
  }

  @Override
  public void close() {
    synchronized (Shelf.class) {
      OPEN.remove(name);
    }
  }

  /** The bytes on all shelves of this JVM. */
  static synchronized long used() {
    return OPEN.values().stream()
        .flatMap(boxes -> boxes.values().stream())
        .mapToLong(box -> box.size)
        .sum();
  }

  private boolean reserve(FftPlan plan, Stage stage, long attempt, long size) {
    synchronized (Shelf.class) {
      Map<Long, Box> boxes = OPEN.get(name);
      if (boxes == null || size > Math.min(MOST_BOX_BYTES, room - used())) {
        return false;
      }
      boxes.put(attempt, new Box(plan, stage, (int) size));
      return true;
    }
  }
}
