package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(
    name = "bench",
    description = "Times a kernel or a whole job, and checks every result.",
    subcommands = {
      BenchMsmCommand.class,
      BenchMsmJobCommand.class,
      BenchFftCommand.class,
      BenchFftJobCommand.class,
      BenchKzgCommand.class,
      BenchKzgVerifyCommand.class,
      BenchKzgRecoverCommand.class,
      BenchFk20Command.class,
      BenchGroth16Command.class
    })
final class BenchCommand {}
