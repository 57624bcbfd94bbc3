package dev.zkspark.cuda;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** A queue of work for the card. Calls return at once unless they say that they wait. */
final class Stream implements AutoCloseable {
  /** Copies from or to the heap pass through pinned memory of this size. */
  private static final int RELAY_BYTES = 1 << 20;

  private final CUstream stream = new CUstream();
  private PinnedPool.@Nullable Block relay;

  Stream() {
    Driver.check(
        "cuStreamCreate",
        JCudaDriver.cuStreamCreate(stream, CUstream_flags.CU_STREAM_NON_BLOCKING));
  }

  /**
   * Runs at least {@code threads} threads. The kernel's parameters take, in order, an {@link
   * Address} for a pointer, an Integer, a Boolean, an enum, or a {@link Struct} or byte array for a
   * structure.
   */
  void launch(Kernel kernel, int threads, Object... arguments) {
    launchGrid(kernel, threads, 1, arguments);
  }

  /** As {@link #launch}, with that many threads for each blockIdx.y below {@code height}. */
  void launchGrid(Kernel kernel, int threads, int height, Object... arguments) {
    if (threads == 0) {
      return;
    }
    Pointer parameters =
        Pointer.to(Arrays.stream(arguments).map(Stream::parameter).toArray(Pointer[]::new));
    int width = Sizes.ceilDiv(threads, kernel.blockThreads());
    Driver.check(
        kernel.name(),
        JCudaDriver.cuLaunchKernel(
            kernel.function(),
            width,
            height,
            1,
            kernel.blockThreads(),
            1,
            1,
            0,
            stream,
            parameters,
            null));
  }

  void fill(Address start, long bytes, int value) {
    Driver.check(
        "cuMemsetD8Async",
        JCudaDriver.cuMemsetD8Async(start.pointer(), (byte) value, bytes, stream));
  }

  /** The source must be direct, and stay unchanged until {@link #await}. */
  void upload(ByteBuffer source, long bytes, Address target) {
    Driver.check(
        "cuMemcpyHtoDAsync",
        JCudaDriver.cuMemcpyHtoDAsync(target.pointer(), Pointer.to(source), bytes, stream));
  }

  /** Uploads from the heap, and waits for the copy. */
  void upload(byte[] source, Address target) {
    for (int at = 0; at < source.length; at += RELAY_BYTES) {
      int bytes = Math.min(RELAY_BYTES, source.length - at);
      upload(relay().put(0, source, at, bytes), bytes, target.plus(at));
      await();
    }
  }

  /**
   * Waits for the queued work, and then fills {@code target}. The driver's own copy to the heap
   * would make all other threads wait, and the garbage collector too.
   */
  void download(Address source, byte[] target) {
    download(source, List.of(target));
  }

  /** The same for several arrays, whose bytes lie end to end on the card. */
  void download(Address source, List<byte[]> targets) {
    long total = targets.stream().mapToLong(target -> target.length).sum();
    long fetched = 0;
    ByteBuffer relayed = ByteBuffer.allocate(0);
    for (byte[] target : targets) {
      for (int at = 0; at < target.length; ) {
        if (!relayed.hasRemaining()) {
          relayed = relay().slice(0, (int) Math.min(RELAY_BYTES, total - fetched));
          download(source.plus(fetched), relayed);
          fetched += relayed.capacity();
        }
        int bytes = Math.min(relayed.remaining(), target.length - at);
        relayed.get(target, at, bytes);
        at += bytes;
      }
    }
  }

  /** Fills all of a direct buffer after the queued work, and waits for that. */
  void download(Address source, ByteBuffer target) {
    Driver.check(
        "cuMemcpyDtoHAsync",
        JCudaDriver.cuMemcpyDtoHAsync(
            Pointer.to(target), source.pointer(), target.capacity(), stream));
    await();
  }

  void copy(Address source, long bytes, Address target) {
    Driver.check(
        "cuMemcpyDtoDAsync",
        JCudaDriver.cuMemcpyDtoDAsync(target.pointer(), source.pointer(), bytes, stream));
  }

  /** Makes the work queued here from now on wait for all that {@code other} has queued so far. */
  void follow(Stream other) {
    if (other.equals(this)) {
      return;
    }
    CUevent event = new CUevent();
    Driver.check(
        "cuEventCreate", JCudaDriver.cuEventCreate(event, CUevent_flags.CU_EVENT_DISABLE_TIMING));
    try {
      Driver.check("cuEventRecord", JCudaDriver.cuEventRecord(event, other.stream));
      Driver.check("cuStreamWaitEvent", JCudaDriver.cuStreamWaitEvent(stream, event, 0));
    } finally {
      Driver.check("cuEventDestroy", JCudaDriver.cuEventDestroy(event));
    }
  }

  /** Waits for the queued work. */
  void await() {
    Driver.check("cuStreamSynchronize", JCudaDriver.cuStreamSynchronize(stream));
  }

  @Override
  public void close() {
    Driver.check("cuStreamDestroy", JCudaDriver.cuStreamDestroy(stream));
    if (relay != null) {
      relay.free();
    }
  }

  private ByteBuffer relay() {
    if (relay == null) {
      relay = PinnedPool.Block.allocate(RELAY_BYTES);
    }
    return relay.buffer();
  }

  private static Pointer parameter(Object argument) {
    if (argument instanceof Address address) {
      return Pointer.to(new long[] {address.value()});
    }
    if (argument instanceof Integer number) {
      return Pointer.to(new int[] {number});
    }
    if (argument instanceof Boolean flag) {
      return Pointer.to(new byte[] {(byte) (flag ? 1 : 0)});
    }
    if (argument instanceof Enum<?> constant) {
      return Pointer.to(new byte[] {(byte) constant.ordinal()});
    }
    return Pointer.to(argument instanceof Struct struct ? struct.bytes() : (byte[]) argument);
  }
}
