package dev.zkspark.api;

/** How {@link Ceremonies} treats what earlier runs have left. Immutable. */
public final class PrepareOptions {
  final boolean overwrite;
  final boolean resume;

  private PrepareOptions(boolean overwrite, boolean resume) {
    this.overwrite = overwrite;
    this.resume = resume;
  }

  /** Refuses an output that exists, and one for which an unfinished run has left blocks. */
  public static PrepareOptions defaults() {
    return new PrepareOptions(false, false);
  }

  /** Whether to replace what is at the output's path once the job has succeeded. */
  public PrepareOptions withOverwrite(boolean overwrite) {
    return new PrepareOptions(overwrite, resume);
  }

  /**
   * Whether to go on from the blocks of an unfinished run, if there are any. The input must then
   * have the same bytes as it had for that run.
   */
  public PrepareOptions withResume(boolean resume) {
    return new PrepareOptions(overwrite, resume);
  }
}
