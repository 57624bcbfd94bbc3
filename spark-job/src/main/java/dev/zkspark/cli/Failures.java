package dev.zkspark.cli;

import dev.zkspark.api.InvalidInputException;
import dev.zkspark.api.InvalidOutputException;
import dev.zkspark.api.UnusableClusterException;
import dev.zkspark.api.ZkSparkException;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.spark.WrongUsageException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.SparkException;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into one message and an exit status. */
final class Failures {
  static final int OTHER = 1;
  static final int WRONG_USAGE = 2;
  private static final int BAD_INPUT = 3;
  static final int UNUSABLE_CLUSTER = 4;

  private static final Set<String> SPARK_SUBMIT_OPTIONS =
      Set.of(
          """
          --archives --class --conf -c --deploy-mode --driver-class-path --driver-cores
          --driver-default-class-path --driver-java-options --driver-library-path
          --driver-memory --exclude-packages --executor-cores --executor-memory
          --extra-properties-file --files --jars --keytab
          --load-spark-defaults --master --name --num-executors --packages --principal
          --properties-file --proxy-user --py-files --queue --remote --repositories --supervise
          --total-executor-cores --verbose -v"""
              .split("\\s"));

  private Failures() {}

  static int wrongUsage(ParameterException failure, String[] args) {
    say(failure.getCommandLine().getErr(), explain(failure, List.of(args)));
    return WRONG_USAGE;
  }

  static int report(Exception failure, PrintWriter err) {
    int status = status(failure);
    if (status == OTHER) {
      LoggerFactory.getLogger(Failures.class).debug("The command failed", failure);
    }
    // The API's own message names methods, and that of its cause names flags.
    Throwable worded =
        failure instanceof ZkSparkException || failure.getCause() instanceof WrongUsageException
            ? Objects.requireNonNull(failure.getCause())
            : failure;
    say(err, status == OTHER ? describe(failure) : String.valueOf(worded.getMessage()));
    return status;
  }

  static void say(PrintWriter err, String message) {
    err.println("zkspark: " + message);
  }

  private static int status(Exception failure) {
    if (failure instanceof InvalidOutputException
        || failure instanceof OutputRefusedException
        || failure instanceof WrongUsageException
        || failure.getCause() instanceof WrongUsageException) {
      return WRONG_USAGE;
    }
    if (failure instanceof InvalidInputException) {
      return BAD_INPUT;
    }
    boolean unusable =
        failure instanceof UnusableClusterException || failure instanceof DeviceUnusableException;
    return unusable ? UNUSABLE_CLUSTER : OTHER;
  }

  /** Spark wraps a task's exception in one whose message holds whole stack traces. */
  static String describe(Throwable failure) {
    boolean wraps = failure instanceof SparkException || failure instanceof UncheckedIOException;
    if (wraps && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof NoSuchFileException missing) {
      return missing.getFile()
          + ": no such file or folder; the driver and all executors must see every path";
    }
    if (failure instanceof AccessDeniedException denied) {
      return denied.getFile() + ": permission denied";
    }
    if (failure instanceof OutOfMemoryError) {
      return failure + "; raise --executor-memory, or in local mode --driver-memory";
    }
    String message = Objects.requireNonNullElse(failure.getMessage(), failure.toString());
    return message.lines().findFirst().orElse(failure.toString());
  }

  private static String explain(ParameterException failure, List<String> args) {
    CommandLine command = failure.getCommandLine();
    for (String arg : args) {
      String option = arg.split("=", 2)[0];
      if (SPARK_SUBMIT_OPTIONS.contains(option)
          && !command.getCommandSpec().optionsMap().containsKey(option)) {
        return option
            + " is an option of spark-submit, and belongs before the command"
            + " (with spark-submit itself, before the jar)";
      }
    }
    if (failure instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      String option = unmatched.getUnmatched().get(0).split("=", 2)[0];
      if (isOptionBelow(command, option)) {
        return option + " belongs after the command";
      }
    }
    String name = command.getCommandSpec().qualifiedName().replaceFirst("^zkspark", "");
    return failure.getMessage() + "; see" + name + " --help";
  }

  private static boolean isOptionBelow(CommandLine command, String option) {
    return command.getSubcommands().values().stream()
        .anyMatch(
            below ->
                below.getCommandSpec().optionsMap().containsKey(option)
                    || isOptionBelow(below, option));
  }
}
