package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "prove", description = ".")
final class Groth16ProveCommand {}
