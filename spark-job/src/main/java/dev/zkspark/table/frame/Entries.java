package dev.zkspark.table.frame;

import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.table.BadInputException;
import dev.zkspark.table.Packed;
import dev.zkspark.table.Site;
import dev.zkspark.table.Tasks;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * What Spark caches of one partition: its blocks, and then a note. That is the producer's report,
 * or a refusal, which is cached since Spark would retry a task that threw it.
 */
final class Entries implements Iterator<byte[]> {
  /** Stands where a block has its number of rows. */
  private static final int NOTE = -1;

  private final Producer<?> producer;
  private final BlockBuilder block;
  private boolean produced;
  private boolean ended;

  Entries(Producer<?> producer, int columns) {
    this.producer = producer;
    this.block = new BlockBuilder(columns);
  }

  /**
   * The report that an entry holds, or null if it is a block.
   *
   * @throws RuntimeException the refusal that it holds
   */
  static @Nullable Object report(byte[] entry) {
    if (Block.rows(entry) != NOTE) {
      return null;
    }
    Object note = Packed.unpack(Arrays.copyOfRange(entry, Integer.BYTES, entry.length));
    if (note instanceof RuntimeException refusal) {
      throw refusal;
    }
    return note;
  }

  @Override
  public boolean hasNext() {
    return !ended;
  }

  @Override
  public byte[] next() {
    Tasks.stopIfCancelled();
    try {
      while (!produced && !block.isFull()) {
        produced = !producer.addRow(block);
        if (!produced) {
          block.endRow();
        }
      }
      return block.isEmpty() ? note(producer.finish()) : block.take();
    } catch (BadInputException | DeviceUnusableException refusal) {
      return note(Site.forDriver(refusal));
    }
  }

  private byte[] note(Serializable value) {
    ended = true;
    byte[] packed = Packed.pack(value);
    return ByteBuffer.allocate(Integer.BYTES + packed.length).putInt(NOTE).put(packed).array();
  }
}
