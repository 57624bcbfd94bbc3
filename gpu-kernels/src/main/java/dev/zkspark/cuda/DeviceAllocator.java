package dev.zkspark.cuda;

import java.util.Optional;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** The driver's own allocation of a card's memory. */
final class DeviceAllocator implements MemoryBudget.Allocator {
  /** The part of the free memory that is left for other users of the card. */
  private static final double RESERVED_PART = 0.15;

  /** The driver takes this much for the kernels' stacks, when it first meets the deepest. */
  private static final long STACK_BYTES = 1L << 30;

  /** A nearly full card can still run most kernels, whose stacks are small. */
  private static final double LARGEST_RESERVED_PART = 0.75;

  @Override
  public Optional<Address> allocate(long bytes) {
    ReadablePointer pointer = new ReadablePointer();
    int code = JCudaDriver.cuMemAlloc(pointer, bytes);
    if (code == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      return Optional.empty();
    }
    Driver.check("cuMemAlloc", code);
    return Optional.of(pointer.address());
  }

  @Override
  public void free(Address start) {
    Driver.check("cuMemFree", JCudaDriver.cuMemFree(start.pointer()));
  }

  @Override
  public long spare() {
    long[] free = new long[1];
    Driver.check("cuMemGetInfo", JCudaDriver.cuMemGetInfo(free, new long[1]));
    double stacks = Math.min((double) STACK_BYTES, free[0] * LARGEST_RESERVED_PART);
    return free[0] - (long) Math.max(free[0] * RESERVED_PART, stacks);
  }

  /** JCuda shows a pointer's value to subclasses only. */
  private static final class ReadablePointer extends CUdeviceptr {
    Address address() {
      return new Address(getNativePointer());
    }
  }
}
