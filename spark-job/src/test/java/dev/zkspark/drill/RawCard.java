package dev.zkspark.drill;

import dev.zkspark.cuda.CudaBackend;
import java.io.IOException;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;

/** The first card, through the driver alone and behind the back end's back. */
final class RawCard {
  private static final String TRAP =
      """
      .version 7.0
      .target sm_75
      .address_size 64
      .visible .entry fail() { trap; }
      """;

  private RawCard() {}

  /** Takes all memory but the MiB that the argument gives, until standard input ends. */
  public static void main(String[] args) throws IOException {
    long taken = freeBytes() - (Long.parseLong(args[0]) << 20);
    check(JCudaDriver.cuMemAlloc(new CUdeviceptr(), taken));
    System.out.println("filled");
    System.in.readAllBytes();
  }

  static long freeBytes() {
    enter();
    long[] free = new long[1];
    check(JCudaDriver.cuMemGetInfo(free, new long[1]));
    return free[0];
  }

  /** Runs a kernel that faults, after which this process's context fails every call. */
  static void destroyContext() {
    enter();
    CUmodule module = new CUmodule();
    check(JCudaDriver.cuModuleLoadData(module, TRAP));
    CUfunction kernel = new CUfunction();
    check(JCudaDriver.cuModuleGetFunction(kernel, module, "fail"));
    check(JCudaDriver.cuLaunchKernel(kernel, 1, 1, 1, 1, 1, 1, 0, null, null, null));
    Drills.require(JCudaDriver.cuCtxSynchronize() != CUresult.CUDA_SUCCESS, "the kernel faulted");
  }

  private static void enter() {
    Drills.require(CudaBackend.whyUnavailable().isEmpty(), "there is a GPU");
    CUdevice device = new CUdevice();
    check(JCudaDriver.cuDeviceGet(device, 0));
    CUcontext context = new CUcontext();
    check(JCudaDriver.cuDevicePrimaryCtxRetain(context, device));
    check(JCudaDriver.cuCtxSetCurrent(context));
  }

  private static void check(int code) {
    if (code != CUresult.CUDA_SUCCESS) {
      throw new AssertionError(CUresult.stringFor(code));
    }
  }
}
