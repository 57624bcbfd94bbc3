package dev.zkspark.api;

import dev.zkspark.job.ceremony.Summary;
import java.util.List;

/** A ceremony or key that {@link Ceremonies} has written or verified. */
public final class CeremonyResult {
  private final Summary summary;
  private final JobStats stats;

  CeremonyResult(Summary summary, JobStats stats) {
    this.summary = summary;
    this.stats = stats;
  }

  /** A ceremony serves circuits of up to 2^power constraints, and a key has 2^power rows. */
  public int power() {
    return summary.power();
  }

  /** All its contributions, oldest first. */
  public List<Contribution> contributions() {
    return summary.contributions().stream().map(Contribution::new).toList();
  }

  /** What the job did. Its rows are the points that it computed or verified. */
  public JobStats stats() {
    return stats;
  }

  @Override
  public String toString() {
    return "CeremonyResult[power=%s, contributions=%s, stats=%s]"
        .formatted(power(), contributions(), stats);
  }
}
