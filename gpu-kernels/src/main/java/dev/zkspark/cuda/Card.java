package dev.zkspark.cuda;

import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUfunction;
import jcuda.driver.CUfunction_attribute;
import jcuda.driver.CUmodule;
import jcuda.driver.CUresult;
import jcuda.driver.CUuuid;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** One GPU: its primary context, and the kernels loaded into it. */
final class Card implements AutoCloseable {
  private static final String SCALAR_MODULE = "scalars";
  private static final int MAX_NAME_BYTES = 256;

  private final CUdevice device;
  private final CUcontext context = new CUcontext();
  private final StreamPool streams = new StreamPool();
  private final int multiprocessors;
  private final Map<String, CUmodule> modules = new ConcurrentHashMap<>();
  private final Map<List<String>, Kernel> kernels = new ConcurrentHashMap<>();

  /** A null address means the first card. */
  Card(@Nullable String address) {
    device = device(address == null ? 0 : ordinalOf(address));
    int code = JCudaDriver.cuDevicePrimaryCtxRetain(context, device);
    if (code != CUresult.CUDA_SUCCESS) {
      throw new DeviceUnusableException(Driver.describe("cuDevicePrimaryCtxRetain", code));
    }
    multiprocessors = attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
  }

  /** Whether the build compiled the kernels. */
  static boolean hasKernels() {
    return Card.class.getResource(fileOf(moduleOf(Curve.BLS12_381, SCALAR_MODULE))) != null;
  }

  /** Every thread must call this before it uses the card. */
  void makeCurrent() {
    Driver.check("cuCtxSetCurrent", JCudaDriver.cuCtxSetCurrent(context));
  }

  DeviceReport report() {
    byte[] name = new byte[MAX_NAME_BYTES];
    Driver.check("cuDeviceGetName", JCudaDriver.cuDeviceGetName(name, name.length, device));
    long[] free = new long[1];
    long[] total = new long[1];
    Driver.check("cuMemGetInfo", JCudaDriver.cuMemGetInfo(free, total));
    return new DeviceReport(
        new String(name, StandardCharsets.US_ASCII).split("\0", 2)[0],
        "GPU-" + uuid(device),
        Driver.version().toString(),
        total[0],
        free[0]);
  }

  StreamPool streams() {
    return streams;
  }

  int multiprocessors() {
    return multiprocessors;
  }

  /** The module and name of each kernel that has been asked for. */
  Set<List<String>> kernelsUsed() {
    return Set.copyOf(kernels.keySet());
  }

  /** A kernel of scalars.cu. */
  Kernel kernel(Curve curve, String name) {
    return kernel(curve, SCALAR_MODULE, name);
  }

  /** A kernel of group_kernels.cuh. */
  Kernel kernel(Group group, String name) {
    return kernel(group.curve(), "g" + group.degree(), name);
  }

  /** Each source file is compiled once for each curve, and loaded when it is first needed. */
  Kernel kernel(Curve curve, String source, String name) {
    String module = moduleOf(curve, source);
    return kernels.computeIfAbsent(
        List.of(module, name), key -> find(modules.computeIfAbsent(module, this::load), name));
  }

  @Override
  public void close() {
    streams.close();
    for (CUmodule module : modules.values()) {
      Driver.check("cuModuleUnload", JCudaDriver.cuModuleUnload(module));
    }
    Driver.check("cuDevicePrimaryCtxRelease", JCudaDriver.cuDevicePrimaryCtxRelease(device));
  }

  private Kernel find(CUmodule module, String name) {
    CUfunction function = new CUfunction();
    Driver.check(
        "cuModuleGetFunction " + name, JCudaDriver.cuModuleGetFunction(function, module, name));
    int[] threads = new int[1];
    Driver.check(
        "cuFuncGetAttribute",
        JCudaDriver.cuFuncGetAttribute(
            threads, CUfunction_attribute.CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
    int[] blocks = new int[1];
    Driver.check(
        "cuOccupancyMaxActiveBlocksPerMultiprocessor",
        JCudaDriver.cuOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, threads[0], 0));
    return new Kernel(name, function, threads[0], multiprocessors * blocks[0] * threads[0]);
  }

  private CUmodule load(String name) {
    CUmodule module = new CUmodule();
    int code;
    try (InputStream image = Card.class.getResourceAsStream(fileOf(name))) {
      code =
          JCudaDriver.cuModuleLoadData(module, Objects.requireNonNull(image, name).readAllBytes());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    int arch =
        10 * attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    Optional<String> advice =
        LoadAdvice.forError(code, arch, Driver.version(), CudaVersion.ofKernels());
    if (advice.isPresent()) {
      throw new DeviceUnusableException(
          Driver.describe("cuModuleLoadData", code) + "; " + advice.get());
    }
    Driver.check("cuModuleLoadData", code);
    return module;
  }

  private int attribute(int attribute) {
    int[] value = new int[1];
    Driver.check(
        "cuDeviceGetAttribute", JCudaDriver.cuDeviceGetAttribute(value, attribute, device));
    return value[0];
  }

  private static String moduleOf(Curve curve, String source) {
    return curve.name().toLowerCase(Locale.ROOT) + "-" + source;
  }

  private static String fileOf(String module) {
    return module + ".fatbin";
  }

  private static CUdevice device(int ordinal) {
    CUdevice device = new CUdevice();
    Driver.check("cuDeviceGet", JCudaDriver.cuDeviceGet(device, ordinal));
    return device;
  }

  private static int ordinalOf(String address) {
    String visible = System.getenv("CUDA_VISIBLE_DEVICES");
    return CardAddress.ordinal(address, visibleCards(), visible, MigListing::ofThisProcess);
  }

  private static List<UUID> visibleCards() {
    int[] count = new int[1];
    Driver.check("cuDeviceGetCount", JCudaDriver.cuDeviceGetCount(count));
    List<UUID> uuids = new ArrayList<>();
    for (int ordinal = 0; ordinal < count[0]; ordinal++) {
      uuids.add(uuid(device(ordinal)));
    }
    return uuids;
  }

  private static UUID uuid(CUdevice device) {
    CUuuid uuid = new CUuuid();
    Driver.check("cuDeviceGetUuid", JCudaDriver.cuDeviceGetUuid(uuid, device));
    ByteBuffer bytes = ByteBuffer.wrap(uuid.bytes);
    return new UUID(bytes.getLong(0), bytes.getLong(Long.BYTES));
  }
}
