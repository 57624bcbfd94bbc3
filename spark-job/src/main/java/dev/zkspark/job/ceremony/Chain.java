package dev.zkspark.job.ceremony;

import dev.zkspark.formats.Beacon;
import dev.zkspark.formats.History;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Label;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.NotVerifiedException;
import dev.zkspark.spark.Threads;
import dev.zkspark.spark.WrongUsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** Checks the chain of contributions in a .ptau or .zkey file, and words its failures. */
public final class Chain {
  /** Above the 31 of the Perpetual Powers of Tau. One core hashes for some minutes. */
  public static final int DEFAULT_MAX_ITERATIONS_EXP = 32;

  /** BLAKE2b takes about this many bytes in the time of one of a beacon's iterations. */
  private static final double BYTES_IN_ITERATION = 32;

  private final InputFile file;
  private final List<Label> labels;

  /** Finds what is wrong with a record. */
  interface Check {
    /** {@code seed} is that of the record's beacon, if it is one. */
    Optional<String> flaw(int index, byte @Nullable [] seed);
  }

  /** Refuses a history with a beacon that would take too long to check. */
  Chain(History<?> history, int maxIterationsExp) {
    this.file = history.file();
    this.labels = history.records().stream().map(History.Entry::label).toList();
    for (int index = 0; index < labels.size(); index++) {
      Beacon beacon = labels.get(index).beacon();
      if (beacon != null && beacon.iterationsExp() > maxIterationsExp) {
        throw file.refusal(
            "%s is a beacon of %s".formatted(name(index), pastLimit(beacon, maxIterationsExp)),
            liftLimit(beacon));
      }
    }
  }

  /**
   * Refuses a new contribution that is too slow, or whose secrets would lie on a cluster's machine.
   *
   * @param beacon null for a fresh contribution
   * @param local whether tasks run in the driver's JVM
   * @throws WrongUsageException with the reason
   */
  public static void admit(@Nullable Beacon beacon, int maxIterationsExp, boolean local) {
    if (beacon == null && !local) {
      throw new WrongUsageException(
          "a fresh contribution runs only under a local master, such as local[*], so that its"
              + " secret never leaves this process; a beacon has no secret, and runs anywhere");
    }
    if (beacon != null && beacon.iterationsExp() > maxIterationsExp) {
      throw new WrongUsageException(
          "the beacon has %s; %s"
              .formatted(pastLimit(beacon, maxIterationsExp), liftLimit(beacon)));
    }
  }

  /** Checks the records side by side, and refuses the file for the oldest one that has a flaw. */
  void require(Check check, OverallProgress.Phase phase) {
    DoubleConsumer checked = phase.counter(labels.size());
    DoubleConsumer hashed = phase.counter(labels.stream().mapToDouble(Chain::iterations).sum());
    try (Threads threads = new Threads(Runtime.getRuntime().availableProcessors() + 1)) {
      List<Future<Optional<String>>> flaws = new ArrayList<>();
      for (Label label : labels) {
        int index = flaws.size();
        flaws.add(
            threads.start(
                () -> {
                  Optional<String> flaw = check.flaw(index, seed(label, hashed));
                  checked.accept(1);
                  return flaw.map(symptom -> name(index) + ": " + symptom);
                }));
      }
      flaws.forEach(flaw -> reject(file, Threads.await(flaw)));
    }
  }

  /** The seed of a beacon, or null for a fresh contribution. */
  static byte @Nullable [] seed(Label label, DoubleConsumer hashed) {
    Beacon beacon = label.beacon();
    return beacon == null ? null : beacon.seed(hashed);
  }

  /** How often a contribution's beacon is hashed. */
  static double iterations(Label label) {
    Beacon beacon = label.beacon();
    return beacon == null ? 0 : Math.scalb(1.0, beacon.iterationsExp());
  }

  /** The time of finding a contribution's seed, in bytes that could be hashed meanwhile. */
  static double seedingWeight(Label label) {
    return BYTES_IN_ITERATION * iterations(label);
  }

  /** Fails the file's verification if there is a flaw. */
  static void reject(InputFile file, Optional<String> flaw) {
    if (flaw.isPresent()) {
      throw new NotVerifiedException(BadInput.inFile(file.name(), flaw.get()));
    }
  }

  /** As {@link #reject}, for a flaw of the file that a contribution has made of {@code input}. */
  static void rejectResult(InputFile input, Optional<String> flaw) {
    reject(
        input,
        flaw.map(symptom -> "nothing was written, as the result would not verify: " + symptom));
  }

  /** The flaw {@code otherwise}, or none if the check has passed. */
  static Optional<String> unless(boolean passed, String otherwise) {
    return passed ? Optional.empty() : Optional.of(otherwise);
  }

  private String name(int index) {
    String name = labels.get(index).name();
    return "contribution " + (index + 1) + (name.isEmpty() ? "" : " (" + Label.quoted(name) + ")");
  }

  private static String pastLimit(Beacon beacon, int limit) {
    return "2^%s iterations, past the limit of 2^%s".formatted(beacon.iterationsExp(), limit);
  }

  private static String liftLimit(Beacon beacon) {
    return "to wait for them all, pass --max-iterations-exp " + beacon.iterationsExp();
  }
}
