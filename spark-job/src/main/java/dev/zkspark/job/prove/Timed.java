package dev.zkspark.job.prove;

import dev.zkspark.executor.TaskTimes;
import java.io.Serializable;

/** What a task gave, and how it spent its time. */
public record Timed<T>(T value, TaskTimes times) implements Serializable {}
