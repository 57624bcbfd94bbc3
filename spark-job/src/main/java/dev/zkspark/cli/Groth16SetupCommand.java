package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "setup", description = ".")
final class Groth16SetupCommand {}
