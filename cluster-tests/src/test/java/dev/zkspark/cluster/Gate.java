package dev.zkspark.cluster;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Shows a test each task of an application, and lets the test keep it running. So a small job lasts
 * exactly as long as the test needs, however fast or busy the machine is.
 */
final class Gate {
  private final Path folder;
  private final Set<Task> seen = new LinkedHashSet<>();
  private final Map<Task, Path> held = new HashMap<>();
  private int executors = 2;

  /** Where a task waits: before its work, or after it with the result or failure not yet sent. */
  enum Moment {
    START,
    END,
    FAILURE
  }

  /**
   * One attempt of a task, at one moment.
   *
   * @param gpu the address that Spark gave it
   * @param width the partitions of its stage
   * @param job its job's name in Spark's UI
   */
  record Task(
      Moment moment,
      String host,
      String executor,
      String gpu,
      int stage,
      int width,
      int partition,
      long id,
      String job) {
    private static Task of(Path file) {
      String[] fields = file.getFileName().toString().split(",", 9);
      return new Task(
          Moment.valueOf(fields[0]),
          fields[1],
          fields[2],
          fields[3],
          Integer.parseInt(fields[4]),
          Integer.parseInt(fields[5]),
          Integer.parseInt(fields[6]),
          Long.parseLong(fields[7]),
          fields[8]);
    }

    /** Whether its stage has more tasks than one executor runs at a time. */
    boolean isWide() {
      return width > Installation.EXECUTOR_CORES;
    }

    /** Whether this is another attempt at the work of {@code earlier}. */
    boolean repeats(Task earlier) {
      return stage == earlier.stage && partition == earlier.partition && id > earlier.id;
    }
  }

  Gate(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  Path folder() {
    return folder;
  }

  /** Every task that has come to the gate. */
  List<Task> seen() {
    return List.copyOf(seen);
  }

  /** A wide stage waits until so many executors have tasks of it. At first that is two. */
  void expectExecutors(int count) {
    executors = count;
  }

  /** Lets tasks pass, up to the first that is {@code wanted}, which waits for {@link #release}. */
  Optional<Task> admitUntil(Predicate<Task> wanted) throws IOException {
    List<Path> files;
    try (Stream<Path> listing = Files.list(folder)) {
      files = listing.toList();
    }
    files.forEach(file -> seen.add(Task.of(file)));
    for (Path file : files) {
      Task task = Task.of(file);
      if (held.containsKey(task)
          || (task.isWide() && executorsOf(task.stage()).size() < executors)) {
        continue;
      }
      if (wanted.test(task)) {
        held.put(task, file);
        return Optional.of(task);
      }
      Files.delete(file);
    }
    return Optional.empty();
  }

  void release(Task task) throws IOException {
    Files.delete(held.remove(task));
  }

  private Set<String> executorsOf(int stage) {
    return seen.stream().filter(task -> task.stage() == stage).map(Task::executor).collect(toSet());
  }
}
