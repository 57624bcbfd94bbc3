package dev.zkspark.cuda;

import java.nio.ByteBuffer;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import jcuda.Pointer;
import jcuda.driver.JCudaDriver;

/**
 * Page-locked host memory, which the card reads at full speed. Locking is slow, so blocks are kept:
 * never more than the sessions that were open at once.
 */
final class PinnedPool implements AutoCloseable {
  /** The pointer is what the driver frees; the buffer is the same memory. */
  record Block(Pointer pointer, ByteBuffer buffer) {
    static Block allocate(int bytes) {
      Pointer pointer = new Pointer();
      Driver.check("cuMemAllocHost", JCudaDriver.cuMemAllocHost(pointer, bytes));
      return new Block(pointer, pointer.getByteBuffer(0, bytes));
    }

    void free() {
      Driver.check("cuMemFreeHost", JCudaDriver.cuMemFreeHost(pointer));
    }
  }

  private final Deque<Block> idle = new ConcurrentLinkedDeque<>();

  Block acquire(int bytes) {
    Block block = idle.poll();
    if (block != null) {
      if (block.buffer().capacity() >= bytes) {
        return block;
      }
      block.free();
    }
    return Block.allocate(bytes);
  }

  void release(Block block) {
    idle.push(block);
  }

  @Override
  public void close() {
    idle.forEach(Block::free);
    idle.clear();
  }
}
