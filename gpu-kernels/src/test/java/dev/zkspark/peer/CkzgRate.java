package dev.zkspark.peer;

import ethereum.ckzg4844.CKZG4844JNI;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Prints how many blobs c-kzg gets through on all cores, from memory to memory, to set beside
 * {@code bench kzg}.
 *
 * <pre>java -cp contract-suite.jar dev.zkspark.peer.CkzgRate trusted_setup.txt</pre>
 */
final class CkzgRate {
  /** The window of c-kzg's own tables for cell proofs, in bits. */
  private static final int PRECOMPUTE = 8;

  private static final int THREADS = Runtime.getRuntime().availableProcessors();
  private static final Duration PERIOD = Duration.ofSeconds(4);

  private CkzgRate() {}

  public static void main(String[] args) {
    CKZG4844JNI.loadNativeLibrary();
    CKZG4844JNI.loadTrustedSetup(args[0], PRECOMPUTE);
    report("commitment", CKZG4844JNI::blobToKzgCommitment);
    report(
        "commitment,cell_proofs",
        blob -> {
          CKZG4844JNI.blobToKzgCommitment(blob);
          CKZG4844JNI.computeCellsAndKzgProofs(blob);
        });
  }

  private static void report(String emit, Consumer<byte[]> work) {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    List<CompletableFuture<Double>> rates =
        IntStream.range(0, THREADS)
            .mapToObj(seed -> CompletableFuture.supplyAsync(() -> rate(work, seed), pool))
            .toList();
    pool.shutdown();
    System.out.printf(
        Locale.ROOT,
        "{\"emit\":\"%s\",\"threads\":%d,\"blobs_per_second\":%.1f}%n",
        emit,
        THREADS,
        rates.stream().mapToDouble(CompletableFuture::join).sum());
  }

  private static double rate(Consumer<byte[]> work, int seed) {
    byte[] blob = new byte[CKZG4844JNI.BYTES_PER_BLOB];
    new Random(seed).nextBytes(blob);
    for (int at = 0; at < blob.length; at += CKZG4844JNI.BYTES_PER_FIELD_ELEMENT) {
      // Keeps the element below r.
      blob[at] &= 0x3f;
    }
    work.accept(blob);
    long start = System.nanoTime();
    int done = 0;
    for (; System.nanoTime() - start < PERIOD.toNanos(); done++) {
      work.accept(blob);
    }
    return done * 1e9 / (System.nanoTime() - start);
  }
}
