package dev.zkspark.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zkspark.api.JobStats;
import dev.zkspark.executor.TaskTimes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A command's result, and the totals of the jobs that led to it. */
final class Report {
  private static final int DECIMALS = 3;

  private final Map<String, @Nullable Object> fields = new LinkedHashMap<>();
  private @Nullable String device;
  private long rows;
  private TaskTimes times = TaskTimes.NONE;

  Report with(String name, Object value) {
    fields.put(name, value);
    return this;
  }

  Report count(JobStats job) {
    return count(job.device(), job.rows(), times(job));
  }

  Report count(Enum<?> jobDevice, long jobRows, TaskTimes jobTimes) {
    device = label(jobDevice);
    rows += jobRows;
    times = times.plus(jobTimes);
    return this;
  }

  String toJson(Duration elapsed) throws JsonProcessingException {
    Map<String, BigDecimal> taskSeconds = new LinkedHashMap<>();
    taskSeconds.put("read", seconds(times.read()));
    taskSeconds.put("compute", seconds(times.compute()));
    taskSeconds.put("write", seconds(times.write()));
    Map<String, @Nullable Object> json = new LinkedHashMap<>(fields);
    json.put("device", device);
    json.put("rows", rows);
    json.put("seconds", seconds(elapsed.toNanos()));
    json.put("task_seconds", taskSeconds);
    return new ObjectMapper().writeValueAsString(json);
  }

  static TaskTimes times(JobStats job) {
    return new TaskTimes(
        job.readTime().toNanos(), job.computeTime().toNanos(), job.writeTime().toNanos());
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
