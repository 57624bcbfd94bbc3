package dev.zkspark.job.ceremony;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;

/**
 * One figure for a command that works in phases. The parts of a phase run side by side, so a phase
 * is as far along as its slowest part.
 */
final class OverallProgress implements AutoCloseable {
  private final Cluster cluster;
  private final List<Phase> phases = new CopyOnWriteArrayList<>();
  private final List<Progress> open = new CopyOnWriteArrayList<>();
  private final Phase throughout = new Phase(0);
  private double shown;

  OverallProgress(Cluster cluster, String work) {
    this.cluster = cluster;
    open.add(cluster.progress(work, this::share));
  }

  /** Adds a phase. Its weight is its expected time, in any unit that all phases share. */
  Phase phase(double weight) {
    Phase phase = new Phase(weight);
    phases.add(phase);
    return phase;
  }

  /** For parts that run beside all the phases. */
  Phase throughout() {
    return throughout;
  }

  synchronized double share() {
    double total = phases.stream().mapToDouble(phase -> phase.weight).sum();
    double done = phases.stream().mapToDouble(phase -> phase.weight * phase.share(0)).sum();
    shown = Math.max(shown, Math.min(total == 0 ? 0 : done / total, throughout.share(1)));
    return shown;
  }

  @Override
  public void close() {
    open.forEach(Progress::close);
  }

  /** Parts that run side by side. */
  final class Phase {
    private final double weight;
    private final List<DoubleSupplier> parts = new CopyOnWriteArrayList<>();

    private Phase(double weight) {
      this.weight = weight;
    }

    /** A part that the driver's threads count. Counting ends a thread that has been interrupted. */
    DoubleConsumer counter(double total) {
      DoubleAdder done = new DoubleAdder();
      parts.add(() -> total == 0 ? 1 : Math.min(1, done.sum() / total));
      return more -> {
        if (Thread.currentThread().isInterrupted()) {
          throw new CancellationException("the job was interrupted");
        }
        done.add(more);
      };
    }

    /** A part that Spark's tasks count. */
    Progress tasks(long rows) {
      Progress progress = cluster.silentProgress(rows);
      open.add(progress);
      parts.add(progress::share);
      return progress;
    }

    private double share(double ifEmpty) {
      return parts.stream().mapToDouble(DoubleSupplier::getAsDouble).min().orElse(ifEmpty);
    }
  }
}
