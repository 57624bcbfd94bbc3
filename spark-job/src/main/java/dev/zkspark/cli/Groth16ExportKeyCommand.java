package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "export-key", description = ".")
final class Groth16ExportKeyCommand {}
