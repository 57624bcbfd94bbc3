package dev.zkspark.cli;

import dev.zkspark.api.Device;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.DeviceChoice;
import java.io.IOException;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** What all commands share: the device's options, and one JSON object as the result. */
abstract class JobCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(
      names = "--device",
      paramLabel = "auto|gpu|cpu",
      description = "auto, the default, takes a GPU if there is one, and else the CPU.")
  private DeviceChoice device = DeviceChoice.AUTO;

  @Option(
      names = "--gpu-memory",
      paramLabel = "SIZE",
      converter = Converters.Size.class,
      description = "A cap for each executor, such as 512m or 4g. Larger work is split to fit.")
  private @Nullable Long gpuMemory;

  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write the JSON result to this file too.")
  private @Nullable String reportPath;

  /** Work whose options have been checked, and which may now use Spark. */
  @FunctionalInterface
  interface Job {
    Report run() throws IOException;
  }

  /**
   * Checks the options, before Spark starts.
   *
   * @throws IllegalArgumentException for wrong usage
   */
  abstract Job prepare();

  /** The tables and files that the job reads or writes, which a report must not replace. */
  List<String> paths() {
    return List.of();
  }

  @Override
  public final Integer call() throws IOException {
    Job job;
    try {
      job = prepare();
    } catch (IllegalArgumentException e) {
      throw new ParameterException(spec.commandLine(), String.valueOf(e.getMessage()), e);
    }
    Cluster.openGpuEarly(new SparkConf(), device, memoryCap());
    SparkContext spark = spark();
    long start = System.nanoTime();
    ReportFile file = reportPath == null ? null : ReportFile.at(reportPath, spark, paths());
    String json;
    try {
      json = job.run().toJson(Duration.ofNanos(System.nanoTime() - start));
    } finally {
      bar().erase();
    }
    if (file != null) {
      file.write(json);
    }
    PrintWriter out = spec.commandLine().getOut();
    out.println(json);
    if (out.checkError()) {
      throw new IOException("could not write " + json + " to standard output");
    }
    return 0;
  }

  final SparkContext spark() {
    return root().spark();
  }

  ZkSpark zkSpark() {
    ZkSpark.Builder builder = ZkSpark.builder(spark()).messages(this::say);
    if (ProgressBar.isWanted()) {
      builder.progress(bar()::draw);
    }
    if (device != DeviceChoice.AUTO) {
      builder.device(device == DeviceChoice.GPU ? Device.GPU : Device.CPU);
    }
    if (gpuMemory != null) {
      builder.gpuMemory(gpuMemory);
    }
    return builder.build();
  }

  /** The cluster itself, for commands such as bench and doctor that the API does not offer. */
  final Cluster cluster() {
    return cluster(this::say);
  }

  final Cluster cluster(Consumer<String> messages) {

    return new Cluster(JavaSparkContext.fromSparkContext(spark()), device, memoryCap(), messages);
  }

  final void say(String message) {
    bar().makeWayFor(() -> Failures.say(spec.commandLine().getErr(), message));
  }

  static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new IllegalArgumentException(otherwise);
    }
  }

  private OptionalLong memoryCap() {
    return gpuMemory == null ? OptionalLong.empty() : OptionalLong.of(gpuMemory);
  }

  private Main root() {
    return (Main) spec.root().userObject();
  }

  private ProgressBar bar() {
    return root().bar();
  }
}
