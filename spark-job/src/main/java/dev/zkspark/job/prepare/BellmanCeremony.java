package dev.zkspark.job.prepare;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Curve;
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
  private static final int ROOT_BASE = 7;

  BellmanCeremony {
    if (powers.curve() != Curve.BLS12_381) {
      throw powers
          .tauG1()
          .file()
          .refusal(
              "it is for "
                  + powers.curve()
                  + ", but phase1radix2m files are written for bls12-381 only",
              "prepare the ceremony's .ptau file instead");
    }
  }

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
      blocks.add(new Block.Differences(powers.tauG1(), uncompressed(powers.tauG1()), logSize));
    }
    return blocks;
  }

  private static Encoding.Points uncompressed(Records list) {
    Encoding.Points stored = (Encoding.Points) list.encoding();
    return new Encoding.Points(stored.group(), PointLayout.UNCOMPRESSED);
  }
}
