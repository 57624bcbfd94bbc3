package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "fk20", hidden = true)
final class BenchFk20Command {}
