package dev.zkspark.cli;

import dev.zkspark.api.Group;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.MsmResult;
import dev.zkspark.api.Output;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "demo",
    description = "Makes a table, runs the MSM, and checks it against the known answer.")
final class DemoCommand extends CurveCommand {
  @Option(names = "--group", paramLabel = "g1|g2", description = "Default: g1.")
  private Group group = Group.G1;

  @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private long rows = 1 << 14;

  @Mixin private ScratchOption scratch;

  @Override
  Job prepare() {
    GenerateCommand.requireRows(rows);
    return this::run;
  }

  private Report run() throws IOException {
    ZkSpark zk = zkSpark();
    try (ScratchOption.Folder folder = scratch.create(spark(), this::say)) {
      MsmResult known = zk.generate(group, rows, 0, Output.parquet(folder.table()));
      MsmResult sum = zk.msm(Table.parquet(folder.table()), MsmOptions.of(group));
      boolean checked = sum.hex().equals(known.hex());
      if (!checked) {
        throw new IllegalStateException("the MSM gave " + sum + ", but the answer is " + known);
      }
      return new Report()
          .with(sum)
          .with("expected", known.hex())
          .with("checked", checked)
          .count(known.stats(), 0)
          .count(sum.stats());
    }
  }
}
