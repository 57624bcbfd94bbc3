package dev.zkspark.cuda;

import dev.zkspark.compute.DeviceUnusableException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CancellationException;

/**
 * Shares out the card's memory, and never holds more than its cap. A session takes one block for
 * its whole life, so sessions can wait for each other but not deadlock. Returned blocks are kept
 * for the next session, because freeing one stalls every stream.
 */
final class MemoryBudget implements AutoCloseable {
  /** Where the memory comes from. */
  interface Allocator {
    /** Empty when the card is full. */
    Optional<Address> allocate(long bytes);

    void free(Address start);

    /** How much more the card could give at present. */
    long spare();
  }

  /** A resident block holds bases, and so is not returned when some session ends. */
  record Block(Address start, long bytes, boolean resident) {}

  private final Allocator allocator;
  private final long cap;
  private final Deque<Block> idle = new ArrayDeque<>();
  private long sessionBytes;
  private long residentBytes;
  private long idleBytes;

  MemoryBudget(Allocator allocator, long cap) {
    this.allocator = allocator;
    this.cap = cap;
  }

  /** The most that resident blocks may take together. */
  long residentLimit() {
    return cap / 2;
  }

  /** What new resident blocks should keep within. */
  synchronized long residentRoom() {
    return Math.max(0, obtainable() / 2 - residentBytes);
  }

  /** What all sessions together should keep within. */
  synchronized long sessionLimit() {
    return obtainable() - residentBytes;
  }

  /** The cap, or less while other processes fill the card. */
  synchronized long obtainable() {
    return Math.min(cap, residentBytes + sessionBytes + idleBytes + allocator.spare());
  }

  /** Waits until the cap allows the block. */
  synchronized Block acquire(long bytes, boolean resident) {
    while (true) {
      if (bytes > (resident ? residentLimit() : cap) - residentBytes) {
        throw new DeviceUnusableException(
            "this work needs "
                + mebibytes(bytes)
                + " of GPU memory in one piece, which does not fit in "
                + mebibytes(cap)
                + "; raise --gpu-memory, or lower --window-bits if it is set");
      }
      Optional<Block> block =
          (resident ? Optional.<Block>empty() : reuse(bytes)).or(() -> allocate(bytes, resident));
      if (block.isPresent()) {
        count(block.get(), 1);
        return block.get();
      }
      awaitRelease(bytes);
    }
  }

  synchronized void release(Block block) {
    count(block, -1);
    if (block.resident()) {
      allocator.free(block.start());
    } else {
      idle.addLast(block);
      idleBytes += block.bytes();
    }
    notifyAll();
  }

  @Override
  public synchronized void close() {
    shrinkIdleTo(0);
  }

  private void count(Block block, int sign) {
    if (block.resident()) {
      residentBytes += sign * block.bytes();
    } else {
      sessionBytes += sign * block.bytes();
    }
  }

  /** An idle block of about this size. A much larger one would crowd out other sessions. */
  private Optional<Block> reuse(long bytes) {
    Optional<Block> fitting =
        idle.stream()
            .filter(block -> block.bytes() >= bytes && block.bytes() - bytes <= bytes / 8)
            .findFirst();
    fitting.ifPresent(this::forgetIdle);
    return fitting;
  }

  private Optional<Block> allocate(long bytes, boolean resident) {
    long room = cap - residentBytes - sessionBytes - bytes;
    if (room < 0) {
      return Optional.empty();
    }
    shrinkIdleTo(room);
    Optional<Address> start = allocator.allocate(bytes);
    if (start.isEmpty()) {
      shrinkIdleTo(0);
      start = allocator.allocate(bytes);
    }
    return start.map(address -> new Block(address, bytes, resident));
  }

  private void shrinkIdleTo(long bytes) {
    while (idleBytes > bytes) {
      Block oldest = idle.getFirst();
      forgetIdle(oldest);
      allocator.free(oldest.start());
    }
  }

  private void forgetIdle(Block block) {
    idle.remove(block);
    idleBytes -= block.bytes();
  }

  @SuppressWarnings("WaitNotInLoop") // The caller loops.
  private void awaitRelease(long bytes) {
    if (sessionBytes == 0) {
      throw new DeviceUnusableException(
          "the GPU has no room for "
              + mebibytes(bytes)
              + ", as another process has taken its memory; stop that process, or give each its"
              + " share with --gpu-memory");
    }
    try {
      wait();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted while waiting for GPU memory");
    }
  }

  private static String mebibytes(long bytes) {
    return Sizes.ceilDiv(bytes, 1 << 20) + " MiB";
  }
}
