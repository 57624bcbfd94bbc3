package dev.zkspark.api;

import dev.zkspark.job.prepare.PrepareJob;
import java.util.function.Function;

/**
 * Prepares setup ceremonies for their second phase.
 *
 * <pre>{@code
 * zk.ceremonies().preparePtau("pot20.ptau", Output.at("final.ptau"), PrepareOptions.defaults());
 * }</pre>
 *
 * <p>Paths are Hadoop URIs. Every point of the input is checked, and every transform verified. The
 * output appears whole or not at all; until then, finished blocks are kept in a folder beside it.
 */
public final class Ceremonies {
  private final Jobs jobs;

  Ceremonies(Jobs jobs) {
    this.jobs = jobs;
  }

  /** Writes the file that {@code snarkjs powersoftau prepare phase2} makes of a .ptau file. */
  public PrepareResult preparePtau(String input, Output out, PrepareOptions options) {
    Arguments.nonEmpty("the input's path", input);
    return prepare(out, options, job -> job.ptau(input));
  }

  /**
   * Writes a folder of bellman's {@code phase1radix2m<k>} files, for each k up to the power of a
   * powersoftau challenge or response on BLS12-381.
   */
  public PrepareResult preparePowersOfTau(String input, Output out, PrepareOptions options) {
    Arguments.nonEmpty("the input's path", input);
    return prepare(out, options, job -> job.powersOfTau(input));
  }

  private PrepareResult prepare(
      Output out, PrepareOptions options, Function<PrepareJob, PrepareJob.Result> run) {
    PrepareJob.Settings settings = options.settings(jobs.choice(), out);
    PrepareJob.Result result =
        Internals.translatingErrors(() -> run.apply(new PrepareJob(jobs.cluster(), settings)));
    return new PrepareResult(
        result, jobs.stats(Internals.toPublic(result.curve()), result.rows(), result.times()));
  }
}
