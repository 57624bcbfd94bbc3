package dev.zkspark.api;

import dev.zkspark.formats.Label;
import dev.zkspark.job.ceremony.NewCeremony;
import dev.zkspark.job.ceremony.PowersOfTauJob;
import dev.zkspark.job.ceremony.PtauJob;
import dev.zkspark.job.ceremony.Summary;
import dev.zkspark.job.ceremony.ZkeyJob;
import dev.zkspark.job.prepare.PrepareJob;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Starts setup ceremonies, contributes to them, verifies them, and prepares them for their second
 * phase.
 *
 * <pre>{@code
 * zk.ceremonies().contributePtau("theirs.ptau", Output.at("pot20.ptau"), ContributeOptions.defaults());
 * zk.ceremonies().preparePtau("pot20.ptau", Output.at("final.ptau"), PrepareOptions.defaults());
 * }</pre>
 *
 * <p>Paths are Hadoop URIs. An output is verified before it appears, and appears whole or not at
 * all. Until then, preparing keeps its finished blocks in a folder beside it.
 */
public final class Ceremonies {
  private final Jobs jobs;

  Ceremonies(Jobs jobs) {
    this.jobs = jobs;
  }

  /**
   * Writes the file of {@code snarkjs powersoftau new}, on the curve of {@link ZkSpark#withCurve}.
   *
   * @param power from 1 to 28: the ceremony serves circuits of up to 2^power constraints
   */
  public CeremonyResult newPtau(int power, Output out) {
    NewCeremony.requirePower(power);
    return run(
        () ->
            NewCeremony.write(
                jobs.cluster(), jobs.choice().curve(), power, out.path, out.overwrite));
  }

  /**
   * Adds a contribution to a .ptau file. It is the last of the result's contributions.
   *
   * @throws IllegalArgumentException for a fresh contribution, unless the master is local
   * @throws VerificationException if the result would not verify
   */
  public CeremonyResult contributePtau(String input, Output out, ContributeOptions options) {
    return run(
        () -> {
          Label label = options.label(jobs.cluster());
          return ptau(input, options.maxIterationsExp).contribute(label, out.path, out.overwrite);
        });
  }

  /** As {@link #contributePtau}, for a Groth16 key in a .zkey file. */
  public CeremonyResult contributeZkey(String input, Output out, ContributeOptions options) {
    return run(
        () -> {
          Label label = options.label(jobs.cluster());
          return zkey(input, options.maxIterationsExp).contribute(label, out.path, out.overwrite);
        });
  }

  /**
   * Verifies a .ptau file: its contributions, its points, and its Lagrange bases if it has any.
   *
   * @throws VerificationException naming the first check that failed
   */
  public CeremonyResult verifyPtau(String input, VerifyCeremonyOptions options) {
    return run(() -> ptau(input, options.maxIterationsExp).verify());
  }

  /**
   * Verifies that a .zkey file is the circuit's key, with the contributions that it lists. The
   * .ptau file is taken as it is: {@link #verifyPtau} verifies that.
   *
   * @throws VerificationException naming the first check that failed
   */
  public CeremonyResult verifyZkey(
      String input, String r1cs, String ptau, VerifyCeremonyOptions options) {
    Arguments.nonEmpty("the circuit's path", r1cs);
    Arguments.nonEmpty("the ceremony's path", ptau);
    return run(() -> zkey(input, options.maxIterationsExp).verify(r1cs, ptau, options.scratch));
  }

  /**
   * Verifies the points and powers of a bellman challenge or response. Such a file has no history,
   * so no contribution is checked or listed.
   *
   * @throws VerificationException naming the first check that failed
   */
  public CeremonyResult verifyPowersOfTau(String input) {
    Arguments.nonEmpty("the input's path", input);
    return run(() -> PowersOfTauJob.verify(jobs.cluster(), jobs.choice(), input));
  }

  /** Writes the file that {@code snarkjs powersoftau prepare phase2} makes of a .ptau file. */
  public PrepareResult preparePtau(String input, Output out, PrepareOptions options) {
    Arguments.nonEmpty("the input's path", input);
    return prepare(out, options, job -> job.ptau(input));
  }

  /**
   * Writes a folder of bellman's {@code phase1radix2m<k>} files, for each k up to the power of a
   * powersoftau challenge or response; or a .ptau file, under {@link
   * PrepareOptions#withPtauOutput}.
   */
  public PrepareResult preparePowersOfTau(String input, Output out, PrepareOptions options) {
    Arguments.nonEmpty("the input's path", input);
    return prepare(out, options, job -> job.powersOfTau(input));
  }

  private PtauJob ptau(String input, int maxIterationsExp) {
    Arguments.nonEmpty("the input's path", input);
    return new PtauJob(jobs.cluster(), jobs.choice(), input, maxIterationsExp);
  }

  private ZkeyJob zkey(String input, int maxIterationsExp) {
    Arguments.nonEmpty("the input's path", input);
    return new ZkeyJob(jobs.cluster(), jobs.choice(), input, maxIterationsExp);
  }

  private CeremonyResult run(Supplier<Summary> job) {
    return Internals.translatingErrors(
        () -> {
          Summary summary = job.get();
          Curve curve = Internals.toPublic(summary.curve());
          return new CeremonyResult(summary, jobs.stats(curve, summary.rows(), summary.times()));
        });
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
