package dev.zkspark.cli;

import dev.zkspark.api.ContributeOptions;
import dev.zkspark.api.JobStats;
import dev.zkspark.api.Output;
import dev.zkspark.api.ProvingKey;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.job.bench.CircuitFiles;
import dev.zkspark.job.bench.ProofCheck;
import dev.zkspark.job.bench.SyntheticCircuit;
import dev.zkspark.job.bench.Timing;
import dev.zkspark.storage.Locations;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "groth16",
    description =
        "Times each proof of a job of 32, from .wtns files to a table of verified proofs.")
final class BenchGroth16Command extends CurveCommand {
  private static final String NAME = "groth16";
  private static final int PROOFS = 32;
  private static final int PUBLICS = 2;
  private static final int MIN_LOG_SIZE = 2;
  private static final int MAX_LOG_SIZE = 26;
  private static final String KEY = "insecure.zkey";
  private static final ContributeOptions BEACON =
      ContributeOptions.defaults().withBeacon(new byte[] {1}, 10);

  @Option(
      names = "--log-size",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "Make a circuit of 2^N variables and 2^N - 3 constraints, and its key.")
  private List<Integer> logSizes;

  @Option(
      names = "--expected-proofs",
      paramLabel = "N",
      description =
          "How many proofs the key is opened for, which decides how much is precomputed."
              + " Default: ${DEFAULT-VALUE}.")
  private long expectedProofs = 1_000_000;

  @Option(
      names = "--keep",
      paramLabel = "FOLDER",
      description = "Make the input here, as CURVE-N, and leave it. A later run uses it again.")
  private @Nullable String keep;

  @Mixin private BenchOptions bench;
  @Mixin private ScratchOption scratch;

  @Override
  Job prepare() {
    bench.check(logSizes, MIN_LOG_SIZE, MAX_LOG_SIZE);
    require(bench.givenGroup() == null, "--group does not apply, as a proof takes both groups");
    require(expectedProofs >= 1, "--expected-proofs must be at least 1");
    require(!"".equals(keep), "--keep must not be empty");
    return this::run;
  }

  private Report run() throws IOException {
    ZkSpark zk = zkSpark();
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(spark());
    for (int logSize : logSizes) {
      try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
        SyntheticCircuit circuit = new SyntheticCircuit(curve(), logSize, PUBLICS, 1);
        Path input =
            new Path(keep == null ? folder.path() : new Path(keep), curve() + "-" + logSize);
        if (isMissing(input)) {
          CircuitFiles.write(spark, circuit, PROOFS, input.toString());
        }
        Path key = new Path(input, KEY);
        if (isMissing(key)) {
          makeKey(zk, logSize, new Path(input, CircuitFiles.R1CS), key);
        }
        time(zk, logSize, input, new ProofCheck(spark, circuit, PROOFS, key.toString()));
      }
    }
    return bench.report();
  }

  private boolean isMissing(Path path) throws IOException {
    return !Locations.fileSystem(spark().hadoopConfiguration(), path).exists(path);
  }

  /** A beacon, whose secrets anyone can work out, stands in for a ceremony. */
  private void makeKey(ZkSpark zk, int logSize, Path r1cs, Path key) throws IOException {
    try (ScratchOption.Folder folder = scratch.create(spark(), ignored -> {})) {
      String start = new Path(folder.path(), "start.ptau").toString();
      String ptau = new Path(folder.path(), "beacon.ptau").toString();
      zk.ceremonies().newPtau(logSize, Output.at(start));
      zk.ceremonies().contributePtau(start, Output.at(ptau), BEACON);
      zk.groth16().setup(r1cs.toString(), ptau, Output.at(key.toString()));
    }
  }

  private void time(ZkSpark zk, int logSize, Path input, ProofCheck check) {
    List<JobStats> stats = new ArrayList<>();
    try (ProvingKey key = zk.groth16().open(new Path(input, KEY).toString(), expectedProofs)) {
      Timing timing = Timing.ofChecked(bench.runs(), () -> timeOnce(key, input, check, stats));
      bench.report().count(stats.get(stats.size() - 1));
      say(BenchOptions.progress(NAME, logSize, timing));
      Map<String, @Nullable Object> result = bench.add(NAME, logSize, timing);
      result.put("proofs", PROOFS);
      result.put("expected_proofs", expectedProofs);
    }
  }

  private Timing.Run timeOnce(ProvingKey key, Path input, ProofCheck check, List<JobStats> stats) {
    try (ScratchOption.Folder folder = scratch.create(spark(), ignored -> {})) {
      long start = System.nanoTime();
      stats.add(key.proveAll(input.toString(), Output.parquet(folder.table())).stats());
      long nanos = System.nanoTime() - start;
      return new Timing.Run(nanos / PROOFS, check.faults(folder.table()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
