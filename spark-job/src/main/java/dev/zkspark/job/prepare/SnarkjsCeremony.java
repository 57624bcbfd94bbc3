package dev.zkspark.job.prepare;

import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A .ptau file. Its output is a copy with four sections of Lagrange bases appended, as {@code
 * snarkjs powersoftau prepare phase2} writes them.
 */
record SnarkjsCeremony(Ptau ptau) implements Ceremony {
  private static final int ROOT_BASE = 5;
  private static final int VERSION = 1;

  SnarkjsCeremony {
    Curve curve = ptau.powers().curve();
    int power = ptau.powers().power();
    if (power >= curve.scalars().maxLogSize()) {
      throw ptau.container()
          .file()
          .refusal(
              "its power is %s, which needs an FFT of 2^%s, and %s has none"
                  .formatted(power, power + 1, curve),
              "cut it down with snarkjs powersoftau truncate");
    }
  }

  @Override
  public CeremonyLists powers() {
    return ptau.powers();
  }

  @Override
  public List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    powers().lists().forEach(list -> blocks.addAll(blocksOf(list)));
    // The output only copies betaG2, which would go unchecked without a block of its own.
    blocks.add(block(powers().betaG2(), 0));
    return blocks;
  }

  @Override
  public StagedOutput openOutput(JavaSparkContext spark, String path, boolean overwrite) {
    return StagedOutput.prepareFile(spark, path, overwrite, List.of(file().asInput()));
  }

  @Override
  public void commit(Cluster cluster, StagedOutput output, Function<Block, List<Segment>> bytesOf) {
    List<Records> lists = powers().lists();
    List<Segment> segments = new ArrayList<>();
    segments.add(Container.fileHeader("ptau", VERSION, Ptau.CONTRIBUTIONS + lists.size()));
    // Unlike snarkjs, this keeps the original ceremony's power, without which a reduced file fails
    // verification.
    for (int id = Ptau.HEADER; id <= Ptau.CONTRIBUTIONS; id++) {
      Container.Section section = ptau.container().section(id);
      segments.add(Container.sectionHeader(id, section.length()));
      segments.add(file().segment(section.offset(), section.length()));
    }
    for (int i = 0; i < lists.size(); i++) {
      List<Block> blocks = blocksOf(lists.get(i));
      long length = blocks.stream().mapToLong(Block::bytes).sum();
      segments.add(Container.sectionHeader(Ptau.FIRST_LAGRANGE + i, length));
      blocks.forEach(block -> segments.addAll(bytesOf.apply(block)));
    }
    long bytes = Segment.total(segments);
    try (Progress progress = cluster.progress("prepare, joining", bytes)) {
      output.commitFile(segments, progress.rows());
    }
  }

  /** A block for each power of two up to N = 2^power, and for 2N in tauG1, of 2N - 1 points. */
  private List<Block> blocksOf(Records list) {
    int largest = powers().power() + (list.equals(powers().tauG1()) ? 1 : 0);
    return IntStream.rangeClosed(0, largest).mapToObj(logSize -> block(list, logSize)).toList();
  }

  private static Block block(Records list, int logSize) {
    return new Block.Lagrange(list, (Encoding.Points) list.encoding(), logSize, ROOT_BASE);
  }
}
