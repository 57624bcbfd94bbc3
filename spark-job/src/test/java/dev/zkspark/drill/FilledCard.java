package dev.zkspark.drill;

import dev.zkspark.api.Device;
import dev.zkspark.api.FftOptions;
import dev.zkspark.api.Group;
import dev.zkspark.api.UnusableClusterException;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.cuda.CudaBackend;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;

/**
 * In local mode: another process takes the card's memory, and jobs shrink or say why they cannot.
 */
final class FilledCard {
  private FilledCard() {}

  static void run(Drills drills) throws IOException, InterruptedException {
    ZkSpark small = ZkSpark.builder(drills.spark).device(Device.GPU).gpuMemory(1L << 28).build();
    Drills.Terms terms = drills.generate(small, Group.G1, 1 << 22);
    // A job with another cap opens the card anew, so no pooled memory is left for those below.
    drills.generate(drills.zk, Group.G1, 16);

    whileFilled(32, () -> Drills.require(!isSummed(drills, terms), "32 MiB are refused"));
    for (int free : new int[] {192, 512}) {
      whileFilled(free, () -> report(free, () -> isSummed(drills, terms)));
    }
    whileFilled(
        2048,
        () -> {
          terms.requireSum(drills.zk);
          drills.zk.fft(terms.table(), FftOptions.overScalars().verify(true).build()).close();
        });
  }

  private static void report(int freeMebibytes, BooleanSupplier job) {
    long start = System.nanoTime();
    String outcome = job.getAsBoolean() ? "summed" : "refused";
    System.out.printf(
        "with %d MiB free: %s in %.2f s%n",
        freeMebibytes, outcome, (System.nanoTime() - start) / 1e9);
  }

  /** Anything but the right sum or a clear refusal fails the drill. */
  private static boolean isSummed(Drills drills, Drills.Terms terms) {
    try {
      terms.requireSum(drills.zk);
      return true;
    } catch (UnusableClusterException e) {
      Drills.require(e.getMessage().contains("other process"), "this is clear: " + e.getMessage());
      return false;
    }
  }

  private static void whileFilled(int freeMebibytes, Runnable jobs)
      throws IOException, InterruptedException {
    Process filler =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                jarOf(RawCard.class) + File.pathSeparator + jarOf(CudaBackend.class),
                RawCard.class.getName(),
                Integer.toString(freeMebibytes))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      Drills.require("filled".equals(filler.inputReader().readLine()), "the card was filled");
      jobs.run();
    } finally {
      filler.getOutputStream().close();
      filler.waitFor();
    }
  }

  private static String jarOf(Class<?> type) {
    return type.getProtectionDomain().getCodeSource().getLocation().getPath();
  }
}
