package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(
    name = "groth16",
    description = "Sets up, proves and verifies, on the files of circom and snarkjs.",
    subcommands = {
      Groth16SetupCommand.class,
      Groth16ProveCommand.class,
      Groth16VerifyCommand.class,
      Groth16ExportKeyCommand.class
    })
final class Groth16Command {}
