package dev.zkspark.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zkspark.api.JobStats;
import dev.zkspark.api.MsmResult;
import dev.zkspark.compute.Device;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.TaskTimes;
import dev.zkspark.executor.Usage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A command's result, and the totals of the jobs that led to it. */
final class Report {
  private static final int DECIMALS = 3;

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private @Nullable String curve;
  private @Nullable String device;
  private long rows;
  private TaskTimes times = TaskTimes.NONE;

  /** The most that any one job has used. */
  private Usage usage = new Usage(0, 0);

  Report with(String name, @Nullable Object value) {
    fields.put(name, value);
    return this;
  }

  /** Adds the sum of an MSM, in both its forms. */
  Report with(MsmResult sum) {
    return with("result", sum.hex())
        .with("uncompressed", "0x" + HexFormat.of().formatHex(sum.uncompressed()));
  }

  Report count(JobStats job) {
    return count(job, job.rows());
  }

  Report count(JobStats job, long jobRows) {
    curve = job.curve().toString();
    TaskTimes jobTimes =
        new TaskTimes(
            job.readTime().toNanos(),
            job.computeTime().toNanos(),
            job.writeTime().toNanos(),
            Set.of());
    return count(job.device(), jobRows, jobTimes, new Usage(job.executorsUsed(), job.gpusUsed()));
  }

  Report count(Curve jobCurve, Device jobDevice, long jobRows, TaskTimes jobTimes) {
    curve = jobCurve.toString();
    return count(jobDevice, jobRows, jobTimes, Usage.of(jobDevice, jobTimes.sites()));
  }

  private Report count(Enum<?> jobDevice, long jobRows, TaskTimes jobTimes, Usage used) {
    usage =
        new Usage(
            Math.max(usage.executors(), used.executors()), Math.max(usage.gpus(), used.gpus()));
    device = label(jobDevice);
    rows += jobRows;
    times = times.plus(jobTimes);
    return this;
  }

  /** The curve of the job that was counted last. */
  @Nullable String curve() {
    return curve;
  }

  String toJson(Duration elapsed) throws JsonProcessingException {
    Map<String, BigDecimal> taskSeconds = new LinkedHashMap<>();
    taskSeconds.put("read", seconds(times.read()));
    taskSeconds.put("compute", seconds(times.compute()));
    taskSeconds.put("write", seconds(times.write()));
    Map<String, @Nullable Object> json = new LinkedHashMap<>(fields);
    json.put("curve", curve);
    json.put("device", device);
    json.put("executors_used", usage.executors());
    json.put("gpus_used", usage.gpus());
    json.put("rows", rows);
    json.put("seconds", seconds(elapsed.toNanos()));
    json.put("task_seconds", taskSeconds);
    return new ObjectMapper().writeValueAsString(json);
  }

  static String label(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  static BigDecimal milliseconds(Duration time) {
    return BigDecimal.valueOf(time.toNanos(), 6).setScale(DECIMALS, RoundingMode.HALF_UP);
  }

  private static BigDecimal seconds(long nanos) {
    return BigDecimal.valueOf(nanos, 9).setScale(DECIMALS, RoundingMode.HALF_UP);
  }
}
