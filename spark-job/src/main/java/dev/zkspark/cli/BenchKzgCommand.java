package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "kzg", hidden = true)
final class BenchKzgCommand {}
