package dev.zkspark.job.kzg;

import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Powers;
import java.io.Serializable;
import java.util.function.Function;
import org.apache.spark.broadcast.Broadcast;

/** A task's handle to a setup's precomputed tables, which each executor's first task builds. */
record SetupTables(Placement placement, Powers powers, Size size, Broadcast<SharedBases> shared)
    implements Serializable {
  record Size(boolean forCellProofs, long expectedBlobs) implements Serializable {}

  /** Runs {@code work} with a prover that has room for up to {@code batchBlobs}. */
  <T> T prove(KzgSettings settings, int batchBlobs, Function<Prover, T> work) {
    return shared
        .value()
        .use(
            placement,
            BlobTables.sets(size.forCellProofs, size.expectedBlobs),
            (backend, plans) -> BlobTables.load(backend, powers, plans),
            (backend, tables) -> {
              try (Prover prover = new Prover(backend, tables, settings, batchBlobs)) {
                return work.apply(prover);
              }
            });
  }
}
