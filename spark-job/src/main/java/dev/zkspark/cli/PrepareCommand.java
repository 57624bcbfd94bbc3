package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "prepare", hidden = true)
final class PrepareCommand {}
