package dev.zkspark.api;

import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.R1cs;
import dev.zkspark.formats.Zkey;
import dev.zkspark.job.prove.OpenKey;
import dev.zkspark.job.prove.Outcome;
import dev.zkspark.job.prove.ProveJob;
import dev.zkspark.job.prove.Timed;
import dev.zkspark.job.prove.Witness;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * A .zkey that is open for proving. Each GPU loads and checks what it needs of the key once, and
 * keeps that until this is closed, or until other work needs the room. Threads may share it.
 *
 * <p>A witness that does not satisfy the circuit is a {@link VerificationException}, and one that
 * is damaged, or of the wrong length or curve, an {@link InvalidInputException}.
 *
 * @see Groth16#open(String)
 */
public final class ProvingKey implements AutoCloseable {
  private final Jobs jobs;
  private final Zkey zkey;
  private final ProveJob job;

  private ProvingKey(Jobs jobs, Zkey zkey, ProveJob job) {
    this.jobs = jobs;
    this.zkey = zkey;
    this.job = job;
  }

  static ProvingKey open(Jobs jobs, String path, long expectedProofs) {
    Arguments.nonEmpty("the key's path", path);
    Arguments.atLeast("the number of proofs", expectedProofs, 1);
    return Internals.translatingErrors(
        () -> {
          InputFile file = InputFile.at(jobs.cluster().spark(), path);
          Zkey zkey = Zkey.read(file);
          return new ProvingKey(
              jobs.choosing(jobs.choice().with(file.name(), zkey.curve())),
              zkey,
              new ProveJob(new OpenKey(jobs.cluster(), zkey, expectedProofs), null));
        });
  }

  /** The curve of the key, and so of its witnesses and proofs. */
  public Curve curve() {
    return jobs.curve();
  }

  /** The length of a witness. */
  public long variables() {
    return zkey.variables();
  }

  /** The number of public signals. */
  public long publicSignals() {
    return zkey.publics();
  }

  /**
   * A view of this key that names the first constraint that a witness fails. Closing either closes
   * both.
   *
   * @param r1cs the key's circuit, whose constraints are read only if a proof fails
   */
  public ProvingKey withCircuit(String r1cs) {
    Arguments.nonEmpty("the circuit's path", r1cs);
    return Internals.translatingErrors(
        () ->
            new ProvingKey(
                jobs,
                zkey,
                new ProveJob(
                    job.open(), job.open().diagnosisBy(R1cs.read(InputFile.at(spark(), r1cs))))));
  }

  /** Proves the witness in a .wtns file. */
  public Proof prove(String witness) {
    return Internals.translatingErrors(() -> prove(witness(witness)));
  }

  /** Proves a witness, and writes a folder with {@code proof.json} and {@code public.json}. */
  public Proof prove(String witness, Output out) {
    return Internals.translatingErrors(
        () -> {
          Witness one = witness(witness);
          try (StagedOutput output = jobs.prepare(out, inputs(witness, List.of(one)))) {
            Proof proof = prove(one);
            output.commitFiles(
                Map.of("proof.json", file(proof.json()), "public.json", file(proof.publicJson())),
                spark().sc().longAccumulator());
            return proof;
          }
        });
  }

  /**
   * Proves every .wtns file in a folder or glob. The table has the text columns {@code name},
   * {@code proof} and {@code public}, in the order of the names. A bad witness ends the job.
   */
  public ProofsResult proveAll(String witnesses, Output out) {
    return write(witnesses, out, null);
  }

  /** The same, but bad witnesses go to a table of {@code name} and {@code reason}. */
  public ProofsResult proveAll(String witnesses, Output out, Output rejects) {
    return write(witnesses, out, rejects);
  }

  /** Frees the key, on GPUs too. Closing again does nothing. */
  @Override
  public void close() {
    job.open().close();
  }

  private Proof prove(Witness witness) {
    Timed<Outcome.Proved> proved = job.one(witness);
    return new Proof(
        proved.value().proof(), proved.value().signals(), jobs.stats(curve(), 1, proved.times()));
  }

  private ProofsResult write(String path, Output out, @Nullable Output rejects) {
    Arguments.nonEmpty("the witnesses' path", path);
    return Internals.translatingErrors(
        () -> {
          Witness.Found found = Witness.find(spark(), path);
          List<Input> inputs = inputs(path, found.witnesses());
          try (StagedOutput output = jobs.prepare(out, inputs);
              StagedOutput aside = jobs.prepareRejects(rejects, inputs, output)) {
            ProveJob.Result result = job.all(found.witnesses(), output, aside);
            return new ProofsResult(
                result.rejected(),
                found.skipped(),
                jobs.stats(curve(), result.proved(), result.times()));
          }
        });
  }

  private Witness witness(String path) {
    return Witness.at(spark(), Arguments.nonEmpty("the witness's path", path));
  }

  private List<Input> inputs(String path, List<Witness> witnesses) {
    List<Input> inputs = new ArrayList<>();
    inputs.add(job.open().file().asInput());
    inputs.add(new Input(path, witnesses.stream().map(each -> each.file().path()).toList()));
    if (job.diagnosis() != null) {
      inputs.add(job.diagnosis().file().asInput());
    }
    return inputs;
  }

  private JavaSparkContext spark() {
    return jobs.cluster().spark();
  }

  private static List<Segment> file(String text) {
    return List.of(new Segment.Literal(text.getBytes(StandardCharsets.UTF_8)));
  }

  @Override
  public String toString() {
    return "ProvingKey[file=%s, curve=%s, variables=%s, publicSignals=%s]"
        .formatted(job.open().file().name(), curve(), variables(), publicSignals());
  }
}
