package dev.zkspark.cli;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.util.function.Supplier;
import org.apache.spark.SparkContext;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** The jar's main class. */
@Command(
    name = "zkspark",
    description =
        "MSMs, FFTs, proofs and ceremonies on BLS12-381 and BN254, as Spark jobs, on GPUs or CPUs.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    subcommands = {
      DemoCommand.class,
      GenerateCommand.class,
      MsmCommand.class,
      FftCommand.class,
      KzgCommand.class,
      Fk20Command.class,
      Groth16Command.class,
      CeremonyCommand.class,
      ImportCommand.class,
      ExportCommand.class,
      PrepareCommand.class,
      DoctorCommand.class,
      BenchCommand.class
    })
public final class Main {
  private final Supplier<SparkContext> spark;
  private final ProgressBar bar;

  private Main(Supplier<SparkContext> spark, ProgressBar bar) {
    this.spark = spark;
    this.bar = bar;
  }

  /** Runs one command. */
  public static void main(String[] args) {
    if (YarnDriver.isThisProcess()) {
      YarnDriver.run(args);
      return;
    }
    int status = run(args, console(System.out), console(System.err));
    if (status != 0) {
      System.exit(status);
    }
  }

  static PrintWriter console(PrintStream stream) {
    return new PrintWriter(stream, true, Charset.defaultCharset());
  }

  /** Runs a command on a context of its own, and returns the exit status. */
  static int run(String[] args, PrintWriter out, PrintWriter err) {
    try (LazySpark spark = new LazySpark(message -> Failures.say(err, message))) {
      return run(args, spark, out, err);
    }
  }

  /** Returns the exit status. Only a command that is used rightly asks for the context. */
  static int run(String[] args, Supplier<SparkContext> spark, PrintWriter out, PrintWriter err) {
    CommandLine command = new CommandLine(new Main(spark, new ProgressBar(err)));
    command
        .getCommandSpec()
        .usageMessage()
        .customSynopsis("./submit.sh [spark-submit options] COMMAND [options]")
        .footer("%nCOMMAND --help lists the options of a command.");
    return command
        .setOut(out)
        .setErr(err)
        .setExpandAtFiles(false)
        .setPosixClusteredShortOptionsAllowed(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setParameterExceptionHandler(Failures::wrongUsage)
        .setExecutionExceptionHandler((failure, failed, parsed) -> Failures.report(failure, err))
        .execute(args);
  }

  SparkContext spark() {
    return spark.get();
  }

  ProgressBar bar() {
    return bar;
  }

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"zkspark " + Main.class.getPackage().getImplementationVersion()};
    }
  }
}
