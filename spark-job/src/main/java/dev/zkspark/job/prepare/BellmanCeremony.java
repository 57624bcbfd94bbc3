package dev.zkspark.job.prepare;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A Powers of Tau challenge or response. Its output is a phase1radix2m file, as bellman's phase 2
 * reads it, for each power up to the ceremony's own.
 */
record BellmanCeremony(CeremonyLists powers) implements Ceremony {
  /** On BN254 too, in kobigurk/phase2-bn254, the software of Perpetual Powers of Tau. */
  private static final int ROOT_BASE = 7;

  @Override
  public List<Block> blocks() {
    return IntStream.rangeClosed(0, powers.power())
        .mapToObj(this::blocksOfFile)
        .flatMap(List::stream)
        .distinct()
        .toList();
  }

  @Override
  public StagedOutput openOutput(JavaSparkContext spark, String path, boolean overwrite) {
    return StagedOutput.prepareFolder(spark, path, overwrite, List.of(file().asInput()));
  }

  @Override
  public void commit(Cluster cluster, StagedOutput output, Function<Block, List<Segment>> bytesOf) {
    Map<String, List<Segment>> files = new HashMap<>();
    for (int logSize = 0; logSize <= powers.power(); logSize++) {
      files.put(
          "phase1radix2m" + logSize,
          blocksOfFile(logSize).stream().map(bytesOf).flatMap(List::stream).toList());
    }
    long bytes = files.values().stream().mapToLong(Segment::total).sum();
    try (Progress progress = cluster.progress("prepare, joining", bytes)) {
      output.commitFiles(files, progress.rows());
    }
  }

  /** Alpha and beta come first, as blocks of size 1: a list's first point, checked and recoded. */
  private List<Block> blocksOfFile(int logSize) {
    List<Block> blocks = new ArrayList<>();
    for (Records list : List.of(powers.alphaTauG1(), powers.betaTauG1(), powers.betaG2())) {
      blocks.add(new Block.Lagrange(list, uncompressed(list), 0, ROOT_BASE));
    }
    for (Records list : powers.lists()) {
      blocks.add(new Block.Lagrange(list, uncompressed(list), logSize, ROOT_BASE));
    }
    if (logSize > 0) {
      blocks.add(Block.Differences.hQuery(powers.tauG1(), uncompressed(powers.tauG1()), logSize));
    }
    return blocks;
  }

  private static Encoding.Points uncompressed(Records list) {
    Group group = ((Encoding.Points) list.encoding()).group();
    return new Encoding.Points(group, PointLayout.UNCOMPRESSED, group.curve() == Curve.BN254);
  }
}
