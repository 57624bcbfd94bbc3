package dev.zkspark.api;

import dev.zkspark.job.prepare.PrepareJob;
import dev.zkspark.table.CurveChoice;
import java.util.OptionalInt;

/** What {@link Ceremonies} prepares, and how it treats what earlier runs have left. Immutable. */
public final class PrepareOptions {
  /** The two-adicity of BLS12-381, which no ceremony's power can exceed. */
  private static final int MAX_POWER = 32;

  private final boolean resume;
  private final OptionalInt power;
  private final boolean ptauOutput;

  private PrepareOptions(boolean resume, OptionalInt power, boolean ptauOutput) {
    this.resume = resume;
    this.power = power;
    this.ptauOutput = ptauOutput;
  }

  /**
   * Prepares the whole ceremony in its own format, and refuses an output for which an unfinished
   * run has left blocks.
   */
  public static PrepareOptions defaults() {
    return new PrepareOptions(false, OptionalInt.empty(), false);
  }

  /**
   * Whether to go on from the blocks of an unfinished run, if there are any. The input's bytes and
   * the other options must then be the same as for that run.
   */
  public PrepareOptions withResume(boolean resume) {
    return new PrepareOptions(resume, power, ptauOutput);
  }

  /**
   * Cuts the ceremony down first, for circuits of up to 2^power constraints. An input of a lower
   * power is refused.
   */
  public PrepareOptions withPower(int power) {
    Arguments.between("the power", power, 0, MAX_POWER);
    return new PrepareOptions(resume, OptionalInt.of(power), ptauOutput);
  }

  /**
   * Whether a challenge or response gives a prepared .ptau file, instead of phase1radix2m files.
   * That file records no contributions, since its input has no such records.
   */
  public PrepareOptions withPtauOutput(boolean ptauOutput) {
    return new PrepareOptions(resume, power, ptauOutput);
  }

  PrepareJob.Settings settings(CurveChoice choice, Output out) {
    return new PrepareJob.Settings(choice, out.path, out.overwrite, resume, power, ptauOutput);
  }
}
