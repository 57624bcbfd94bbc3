package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "ceremony", description = ".")
final class CeremonyCommand {}
