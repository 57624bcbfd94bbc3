package dev.zkspark.drill;

import dev.zkspark.api.CachedBases;
import dev.zkspark.api.FftOptions;
import dev.zkspark.api.Group;
import dev.zkspark.api.InvalidInputException;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * In local mode, on a card that nothing else uses: 200 jobs leave as much device and pinned memory
 * in use as the first few did.
 */
final class ManyJobs {
  private static final int JOBS = 200;
  private static final int JOBS_IN_ROUND = 5;
  private static final int FIRST_ROUNDS = 3;

  /** A pool may gain a block late. Losing one table or buffer a round would come to far more. */
  private static final long SLACK = 32L << 20;

  private ManyJobs() {}

  static void run(Drills drills) throws IOException {
    ZkSpark zk = drills.zk;
    Drills.Terms terms = drills.generate(zk, Group.G1, 1 << 16);
    String offTheCurve = ("00".repeat(47) + "01").repeat(2);
    Table bad = Table.of(drills.spark.sql("SELECT '" + offTheCurve + "' AS point, 1 AS scalar"));
    long free = 0;
    long pinned = 0;
    for (int round = 0; round < JOBS / JOBS_IN_ROUND; round++) {
      if (round == FIRST_ROUNDS) {
        free = RawCard.freeBytes();
        pinned = sharedMappings();
      }
      terms.requireSum(zk);
      try (CachedBases bases = zk.cacheBases(terms.table(), terms.options())) {
        String sum = zk.msm(bases, terms.table(), terms.options()).hex();
        Drills.require(sum.equals(terms.sum()), "the MSM over cached bases is right");
      }
      zk.fft(terms.table(), FftOptions.overScalars().verify(true).build()).close();
      Drills.require(isRefused(zk, bad), "a point off the curve is refused");
    }
    long lost = free - RawCard.freeBytes();
    long gained = sharedMappings() - pinned;
    System.out.printf(
        "device memory grew by %d bytes, and pinned memory by %d from %d%n", lost, gained, pinned);
    Drills.require(pinned > 1 << 20, "pinned memory shows among the mappings");
    Drills.require(lost < SLACK && gained < SLACK, "nothing leaks");
  }

  private static boolean isRefused(ZkSpark zk, Table terms) {
    try {
      zk.msm(terms, MsmOptions.of(Group.G1));
      return false;
    } catch (InvalidInputException e) {
      return e.getMessage().contains("not on the curve");
    }
  }

  /** The driver maps pinned memory as shared and writable, and the JVM next to nothing. */
  private static long sharedMappings() throws IOException {
    return Files.readAllLines(Path.of("/proc/self/maps")).stream()
        .map(line -> line.split("[- ]", 3))
        .filter(fields -> fields[2].startsWith("rw-s"))
        .mapToLong(f -> Long.parseUnsignedLong(f[1], 16) - Long.parseUnsignedLong(f[0], 16))
        .sum();
  }
}
