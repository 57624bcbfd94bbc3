package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.table.scan.ParquetTable;
import java.util.List;

/** What every job needs around its own work: its inputs, its output and its statistics. */
record Jobs(Cluster cluster) {
  OpenTable open(Table table) {
    return OpenTable.open(cluster.spark(), table);
  }

  dev.zkspark.table.output.Output prepare(Output out, List<ParquetTable> inputs) {
    return dev.zkspark.table.output.Output.prepare(
        cluster.spark(), out.path, out.overwrite, inputs);
  }

  JobStats stats(long rows, TaskTimes times) {
    return new JobStats(Internals.toPublic(cluster.placement().device()), rows, times);
  }
}
