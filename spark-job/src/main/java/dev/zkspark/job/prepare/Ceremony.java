package dev.zkspark.job.prepare;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.CeremonyLists;
import dev.zkspark.formats.InputFile;
import dev.zkspark.storage.output.Segment;
import dev.zkspark.storage.output.StagedOutput;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.api.java.JavaSparkContext;

/** A ceremony file's format: the blocks to compute, and the output files that they go into. */
sealed interface Ceremony permits SnarkjsCeremony, BellmanCeremony {
  CeremonyLists powers();

  default InputFile file() {
    return powers().tauG1().file();
  }

  /** The blocks to compute. */
  List<Block> blocks();

  StagedOutput openOutput(JavaSparkContext spark, String path, boolean overwrite);

  void commit(Cluster cluster, StagedOutput output, Function<Block, List<Segment>> bytesOf);
}
