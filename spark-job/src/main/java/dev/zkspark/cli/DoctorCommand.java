package dev.zkspark.cli;

import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Cluster;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.job.doctor.DoctorJob;
import dev.zkspark.job.doctor.Finding.Tested;
import dev.zkspark.spark.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(
    name = "doctor",
    description =
        "Shows each executor's device, and runs every kernel on it against known answers.")
final class DoctorCommand extends CurveCommand {
  @Override
  Job prepare() {
    return this::run;
  }

  private Report run() {
    Cluster cluster = cluster();
    List<Curve> curves = namedCurve().map(List::of).orElse(List.of(Curve.values()));
    List<Tested> devices = DoctorJob.run(cluster, curves);
    long nanos = devices.stream().mapToLong(Tested::nanos).sum();
    Set<Site> sites = devices.stream().map(Tested::site).collect(Collectors.toSet());
    return new Report()
        .with("spark", spark().version())
        .with("curves", curves.stream().map(Curve::toString).toList())
        .with("executors", devices.stream().map(DoctorCommand::fields).toList())
        .count(curves.get(0), cluster.placement().device(), 0, new TaskTimes(0, nanos, 0, sites));
  }

  private static Map<String, @Nullable Object> fields(Tested tested) {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("executor", tested.site().executor());
    fields.put("host", tested.site().host());
    fields.put("address", tested.site().address());
    fields.put("name", tested.device().name());
    fields.put("uuid", tested.device().uuid());
    fields.put("driver", tested.device().driver());
    fields.put("memory_bytes", tested.device().memoryBytes());
    fields.put("free_bytes", tested.device().freeBytes());
    fields.put("checks", tested.checks());
    return fields;
  }
}
