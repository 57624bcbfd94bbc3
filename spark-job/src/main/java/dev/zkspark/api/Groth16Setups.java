package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.R1cs;
import dev.zkspark.job.setup.InitialKey;
import dev.zkspark.job.setup.SetupJob;

/** Runs a setup for {@link Groth16}. */
record Groth16Setups(Jobs jobs) {
  SetupResult run(String r1cs, String ptau, Output out) {
    Arguments.nonEmpty("the circuit's path", r1cs);
    Arguments.nonEmpty("the ceremony's path", ptau);
    Cluster cluster = jobs.cluster();
    InitialKey key =
        Internals.translatingErrors(
            () -> {
              R1cs circuit = R1cs.read(InputFile.at(cluster.spark(), r1cs));
              jobs.choice().with(circuit.file().name(), circuit.curve());
              Ptau ceremony = Ptau.read(InputFile.at(cluster.spark(), ptau));
              return new SetupJob(cluster, circuit, ceremony).write(out.path, out.overwrite);
            });
    R1cs circuit = key.circuit();
    JobStats stats =
        jobs.stats(Internals.toPublic(circuit.curve()), circuit.constraints(), key.times());
    SetupResult result = new SetupResult(key, stats);
    cluster.say(result.warning());
    return result;
  }
}
