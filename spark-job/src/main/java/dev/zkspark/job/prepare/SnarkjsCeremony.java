package dev.zkspark.job.prepare;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.Progress;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.Container;
import dev.zkspark.formats.Encoding;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Records;
import dev.zkspark.lists.Coset;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;

/**
 * A ceremony whose output is a .ptau file: its powers, and then four sections of Lagrange bases, as
 * {@code snarkjs powersoftau prepare phase2} writes them.
 *
 * @param ceremonyPower the power before any cut. snarkjs overwrites it as it prepares a file, which
 *     then fails verification.
 * @param contributions the body of their section
 * @param twoAdicity log2 of the largest FFT
 */
record SnarkjsCeremony(
    CeremonyLists powers, long ceremonyPower, Segment contributions, int twoAdicity)
    implements Ceremony {
  private static final int VERSION = 1;

  /** The section of contributions for a file that records none: a count of zero. */
  static final Segment NO_CONTRIBUTIONS = new Segment.Literal(new byte[Integer.BYTES]);

  @Override
  public List<Block> blocks() {
    List<Block> blocks = new ArrayList<>();
    for (Records list : powers.lists()) {
      for (Block block : basesOf(list)) {
        if (block instanceof Block.Half half) {
          blocks.add(half.input());
        }
        blocks.add(block);
      }
    }
    if (isRecoded()) {
      powers.all().forEach(list -> blocks.add(recoded(list)));
    } else {
      // No output needs this block, but the first release saved and counted it.
      blocks.addAll(basis(powers.betaG2(), 0));
    }
    return blocks;
  }

  @Override
  public StagedOutput openOutput(JavaSparkContext spark, String path, boolean overwrite) {
    return StagedOutput.prepareFile(spark, path, overwrite, List.of(file().asInput()));
  }

  @Override
  public void commit(Cluster cluster, StagedOutput output, Function<Block, List<Segment>> bytesOf) {
    SortedMap<Integer, List<Segment>> sections = new TreeMap<>();
    sections.put(Ptau.HEADER, List.of(Ptau.header(powers.curve(), powers.power(), ceremonyPower)));
    int id = Ptau.FIRST_POWERS;
    for (Records list : powers.all()) {
      sections.put(id++, isRecoded() ? bytesOf.apply(recoded(list)) : List.of(list.segment()));
    }
    sections.put(Ptau.CONTRIBUTIONS, List.of(contributions));
    id = Ptau.FIRST_LAGRANGE;
    for (Records list : powers.lists()) {
      sections.put(id++, basesOf(list).stream().map(bytesOf).flatMap(List::stream).toList());
    }
    List<Segment> segments = new ArrayList<>();
    segments.add(Container.fileHeader("ptau", VERSION, sections.size()));
    sections.forEach(
        (section, body) -> {
          segments.add(Container.sectionHeader(section, Segment.total(body)));
          segments.addAll(body);
        });
    long bytes = Segment.total(segments);
    try (Progress progress = cluster.progress("prepare, joining", bytes)) {
      output.commitFile(segments, progress.rows());
    }
  }

  /** A basis for each power of two up to N = 2^power, and for 2N in tauG1, of 2N - 1 points. */
  private List<Block> basesOf(Records list) {
    int largest = powers.power() + (list.equals(powers.tauG1()) ? 1 : 0);
    return IntStream.rangeClosed(0, largest)
        .mapToObj(logSize -> basis(list, logSize))
        .flatMap(List::stream)
        .toList();
  }

  /** One block, or two halves if the field has no FFT of this size. */
  private List<Block> basis(Records list, int logSize) {
    Encoding.Points encoding = montgomery(list);
    List<Coset> cosets = Coset.ofBasis(powers.curve().scalars(), logSize, twoAdicity);
    if (cosets.size() == 1) {
      return List.of(new Block.Lagrange(list, encoding, logSize, Ptau.ROOT_BASE));
    }
    List<Block> halves = new ArrayList<>();
    for (int own = 0; own < 2; own++) {
      String name = list.name() + "-coset" + own;
      halves.add(
          new Block.Half(
              Block.Differences.onCoset(
                  name, list, encoding, cosets.get(own), cosets.get(1 - own))));
    }
    return halves;
  }

  private boolean isRecoded() {
    return !powers.tauG1().encoding().equals(montgomery(powers.tauG1()));
  }

  private static Block recoded(Records list) {
    return new Block.Recoded(list, montgomery(list));
  }

  private static Encoding.Points montgomery(Records list) {
    return new Encoding.Points(((Encoding.Points) list.encoding()).group(), PointLayout.MONTGOMERY);
  }
}
