package dev.zkspark.cuda;

import java.util.Optional;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** The driver's own allocation of a card's memory. */
final class DeviceAllocator implements MemoryBudget.Allocator {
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

  /** JCuda shows a pointer's value to subclasses only. */
  private static final class ReadablePointer extends CUdeviceptr {
    Address address() {
      return new Address(getNativePointer());
    }
  }
}
