package dev.zkspark.cuda;

import dev.zkspark.compute.DeviceFailureException;
import dev.zkspark.compute.DeviceUnusableException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;

/** Loads the CUDA driver, and turns its return codes into exceptions. */
final class Driver {
  /** After these, every call in the process fails. */
  private static final Set<Integer> STICKY_ERRORS =
      Set.of(214, 226, 700, 702, 710, 714, 715, 716, 717, 718, 719, 721, 810, 911);

  /** Linux's device file, and that of the Windows Subsystem for Linux. */
  private static final List<Path> DEVICE_FILES =
      List.of(Path.of("/dev/nvidiactl"), Path.of("/dev/dxg"));

  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

  /** Null until the one attempt to load has been made; then what it found wrong, if anything. */
  private static @Nullable Outcome outcome;

  private record Outcome(Optional<String> absence, Optional<String> breakage) {}

  private Driver() {}

  /** Why this host offers no card. A driver that is there but broken is for {@link #require}. */
  static Optional<String> whyAbsent() {
    return outcome().absence();
  }

  /** Returns only if the driver works and sees a card. */
  static void require() {
    Optional<String> problem = outcome().absence().or(outcome()::breakage);
    if (problem.isPresent()) {
      throw new DeviceUnusableException(problem.get());
    }
  }

  static void check(String call, int code) {
    if (code == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      // Our own arrays never get here, so this is the driver's memory, which no budget covers.
      throw new DeviceUnusableException(describe(call, code));
    }
    if (code != CUresult.CUDA_SUCCESS) {
      throw new DeviceFailureException(describe(call, code), STICKY_ERRORS.contains(code));
    }
  }

  static String describe(String call, int code) {
    String failure = call + " failed with " + CUresult.stringFor(code) + " (" + code + ")";
    return code == CUresult.CUDA_ERROR_OUT_OF_MEMORY
        ? failure
            + "; stop other processes on the GPU, or lower --gpu-memory to leave the driver room"
        : failure;
  }

  /** The newest CUDA that the driver supports. */
  static CudaVersion version() {
    int[] number = new int[1];
    check("cuDriverGetVersion", JCudaDriver.cuDriverGetVersion(number));
    return CudaVersion.ofDriver(number[0]);
  }

  private static synchronized Outcome outcome() {
    if (outcome == null) {
      outcome = load();
    }
    return outcome;
  }

  private static Outcome load() {
    if (DEVICE_FILES.stream().noneMatch(Files::exists)) {
      return absent("this host has no NVIDIA driver");
    }
    try {
      int code = initialiseInPrivateFolder();
      return switch (code) {
        case CUresult.CUDA_SUCCESS ->
            new Outcome(Optional.empty(), version().whyTooOldFor(CudaVersion.ofKernels()));
        case CUresult.CUDA_ERROR_NO_DEVICE -> absent("the NVIDIA driver sees no GPU");
        default -> broken(describe("cuInit", code));
      };
    } catch (LinkageError | IOException e) {
      return broken(
          "the CUDA driver's library cannot be loaded; it needs libcuda.so.1, and a java.io.tmpdir"
              + " that allows writing and executing ("
              + e.toString().lines().findFirst().orElse("")
              + ")");
    }
  }

  /**
   * JCuda unpacks its library to a fixed name in the temporary folder and trusts what it finds
   * there, such as another executor's half-written copy. The folder is the only thing to steer.
   */
  private static int initialiseInPrivateFolder() throws IOException {
    File folder = Files.createTempDirectory("zkspark-jcuda").toFile();
    folder.deleteOnExit();
    String shared = System.setProperty(TEMPORARY_FOLDER, folder.getPath());
    try {
      // Any call loads the library. This one is quick, and so the setting is soon restored.
      CudaVersion unused = version();
    } finally {
      System.setProperty(TEMPORARY_FOLDER, shared);
      Arrays.stream(Objects.requireNonNull(folder.listFiles())).forEach(File::deleteOnExit);
    }
    return JCudaDriver.cuInit(0);
  }

  private static Outcome absent(String reason) {
    return new Outcome(Optional.of(reason), Optional.empty());
  }

  private static Outcome broken(String reason) {
    return new Outcome(Optional.empty(), Optional.of(reason));
  }
}
