package dev.zkspark.api;

/** Where a job writes its result, which appears whole or not at all. Immutable. */
public final class Output {
  final String path;
  final boolean overwrite;

  private Output(String path, boolean overwrite) {
    this.path = path;
    this.overwrite = overwrite;
  }

  /** A new folder of Parquet files at a Hadoop URI. */
  public static Output parquet(String path) {
    return at(path);
  }

  /** A new file or folder at a Hadoop URI, for a job that writes another tool's format. */
  public static Output at(String path) {
    return new Output(Arguments.nonEmpty("the output's path", path), false);
  }

  /** Whether to replace what is at the path once the job has succeeded, rather than refuse it. */
  public Output withOverwrite(boolean overwrite) {
    return new Output(path, overwrite);
  }
}
