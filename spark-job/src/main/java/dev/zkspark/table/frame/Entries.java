package dev.zkspark.table.frame;

import dev.zkspark.spark.Packed;
import dev.zkspark.spark.Refusal;
import dev.zkspark.spark.Tasks;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The byte arrays that Spark caches for one partition: its {@link RowBlock}s, and then one note.
 * The note holds the producer's report, or a {@link Refusal}.
 */
final class Entries implements Iterator<byte[]> {
  /** Marks an entry as a note. It stands where a block has its number of rows. */
  private static final int NOTE = -1;

  private final Producer<?> producer;
  private final RowBlockBuilder block;
  private boolean ended;

  private Entries(Producer<?> producer, int columns) {
    this.producer = producer;
    this.block = new RowBlockBuilder(columns);
  }

  static Iterator<byte[]> of(Producer<?> producer, int columns) {
    return Refusal.ending(
        () -> new Entries(producer, columns), refusal -> List.of(note(refusal)).iterator());
  }

  /**
   * The report that an entry holds, or null if it is a block.
   *
   * @throws RuntimeException if the entry holds a refusal
   */
  static @Nullable Object report(byte[] entry) {
    return RowBlock.rows(entry) == NOTE
        ? Packed.unpack(Arrays.copyOfRange(entry, Integer.BYTES, entry.length))
        : null;
  }

  @Override
  public boolean hasNext() {
    return !ended;
  }

  @Override
  public byte[] next() {
    Tasks.stopIfCancelled();
    block.fill(producer);
    ended = block.rows() == 0;
    return ended ? note(Packed.pack(producer.finish())) : block.take();
  }

  private static byte[] note(byte[] packed) {
    return ByteBuffer.allocate(Integer.BYTES + packed.length).putInt(NOTE).put(packed).array();
  }
}
