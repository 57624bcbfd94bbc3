package dev.zkspark.api;

import dev.zkspark.job.prepare.PrepareJob;
import dev.zkspark.table.CurveChoice;

/** How {@link Ceremonies} treats what earlier runs have left. Immutable. */
public final class PrepareOptions {
  final boolean resume;

  private PrepareOptions(boolean resume) {
    this.resume = resume;
  }

  /** Refuses an output for which an unfinished run has left blocks. */
  public static PrepareOptions defaults() {
    return new PrepareOptions(false);
  }

  /**
   * Whether to go on from the blocks of an unfinished run, if there are any. The input must then
   * have the same bytes as it had for that run.
   */
  public PrepareOptions withResume(boolean resume) {
    return new PrepareOptions(resume);
  }

  PrepareJob.Settings settings(CurveChoice choice, Output out) {
    return new PrepareJob.Settings(choice, out.path, out.overwrite, resume);
  }
}
