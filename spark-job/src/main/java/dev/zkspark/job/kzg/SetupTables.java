package dev.zkspark.job.kzg;

import dev.zkspark.compute.Backend;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedBases;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.KzgVerifier;
import java.io.Serializable;
import java.util.function.BiFunction;
import org.apache.spark.broadcast.Broadcast;

/** A task's handle to a setup's precomputed tables, which each executor's first task builds. */
record SetupTables(
    Placement placement, KzgVerifier verifier, Size size, Broadcast<SharedBases> shared)
    implements Serializable {
  record Size(boolean forCellProofs, long expectedBlobs) implements Serializable {}

  /** Runs {@code work} on this task's back end, and the tables there. */
  <T> T use(BiFunction<Backend, BlobTables, T> work) {
    return shared
        .value()
        .use(
            placement,
            BlobTables.sets(size.forCellProofs, size.expectedBlobs),
            (backend, plans) -> BlobTables.load(backend, verifier.powers(), plans),
            work);
  }
}
