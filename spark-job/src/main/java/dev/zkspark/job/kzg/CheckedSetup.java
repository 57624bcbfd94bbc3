package dev.zkspark.job.kzg;

import dev.zkspark.compute.PointDecoder;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Placement;
import dev.zkspark.executor.SharedHandle;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.setup.SetupList;
import dev.zkspark.formats.setup.TrustedSetup;
import dev.zkspark.protocol.KzgVerifier;
import dev.zkspark.protocol.Powers;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.commit.Overlaps;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** A checked KZG setup on the driver, with handles to the tables that executors build from it. */
public final class CheckedSetup implements AutoCloseable {
  private final Overlaps.Input file;
  private final String name;
  private final KzgVerifier verifier;
  private final Map<SetupTables.Size, SharedHandle> built = new HashMap<>();

  private CheckedSetup(InputFile file, Powers powers, SetupList g2) {
    this.file = file.asInput();
    this.name = file.name();
    IntFunction<Point> power = i -> PointDecoder.checked(g2.group(), SetupList.LAYOUT, g2.point(i));
    int cell = KzgVerifier.CELL_POWER;
    verifier = new KzgVerifier(powers, power.apply(1), g2.size() > cell ? power.apply(cell) : null);
  }

  /**
   * Reads a setup's file, and checks it in one task.
   *
   * @throws BadInputException if the file is not a valid setup for blobs
   */
  public static CheckedSetup read(Cluster cluster, String path) {
    InputFile file = InputFile.at(cluster.spark(), path);
    TrustedSetup setup = TrustedSetup.read(file).requireBlobSize();
    Placement placement = cluster.placement();
    cluster.awaitExecutor();
    return new CheckedSetup(
        file,
        Tasks.collect(
                "check the setup",
                Tasks.distribute(cluster.spark(), List.of(setup)),
                only -> placement.compute(only.next()::check))
            .get(0),
        setup.g2Monomial());
  }

  /** The setup's file, which no output may overlap. */
  public Overlaps.Input file() {
    return file;
  }

  /** Reuses an earlier job's tables if they were sized for at least as many blobs. */
  synchronized SetupTables tables(Cluster cluster, KzgSettings settings, long blobs) {
    if (settings.verifies(KzgRole.CELL_PROOFS) && verifier.cellPower() == null) {
      throw new BadInputException(
          BadInput.inFile(
              name,
              "verifying cell proofs takes %s points in G2, and it has fewer"
                  .formatted(KzgVerifier.CELL_POWER + 1)));
    }
    Placement placement = cluster.placement();
    long expected = settings.multiplies() ? blobs * placement.taskSlots() / cluster.slots() : 0;
    boolean forCellProofs = settings.wants(KzgRole.CELL_PROOFS);
    long largest =
        built.keySet().stream()
            .filter(earlier -> earlier.forCellProofs() == forCellProofs)
            .mapToLong(SetupTables.Size::expectedBlobs)
            .reduce(Long.highestOneBit(Math.max(1, expected)), Math::max);
    SetupTables.Size size = new SetupTables.Size(forCellProofs, largest);
    return new SetupTables(
        placement,
        verifier,
        size,
        built.computeIfAbsent(size, absent -> new SharedHandle(cluster.spark())).broadcast());
  }

  /** Frees the tables. Work that runs later builds them again. */
  @Override
  public synchronized void close() {
    built.values().forEach(SharedHandle::close);
    built.clear();
  }
}
