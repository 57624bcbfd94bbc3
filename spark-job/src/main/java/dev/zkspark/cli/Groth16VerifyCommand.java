package dev.zkspark.cli;

import picocli.CommandLine.Command;

@Command(name = "verify", description = ".")
final class Groth16VerifyCommand {}
