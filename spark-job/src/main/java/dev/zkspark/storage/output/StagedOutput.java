package dev.zkspark.storage.output;

import static dev.zkspark.storage.StorageErrors.unchecked;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.zkspark.spark.OutputRefusedException;
import dev.zkspark.spark.Tasks;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.Storage;
import dev.zkspark.storage.commit.FileSteps;
import dev.zkspark.storage.commit.Overlaps;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.commit.Publication;
import dev.zkspark.storage.commit.Staged;
import dev.zkspark.storage.commit.Target;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.fs.PartHandle;
import org.apache.hadoop.fs.Path;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.LongAccumulator;

/**
 * A table, file or folder being written, which appears whole or not at all. Tasks write {@link
 * Part}s through {@link #parts}; the driver then commits them. Closing discards whatever was not
 * committed.
 */
public final class StagedOutput implements AutoCloseable {
  private static final String JOINING = "join the parts";

  private final JavaSparkContext spark;
  private final Target target;
  private final Storage storage;
  private final Path staging;
  private final List<Runnable> checks = new ArrayList<>();
  private final List<Upload> uploads = new ArrayList<>();

  private StagedOutput(JavaSparkContext spark, Target target) throws IOException {
    this.spark = spark;
    this.target = target;
    this.storage = Storage.of(spark, target.path());
    this.staging = target.makeHiddenFolder();
  }

  /**
   * Checks that {@code path} may be written, and makes a hidden folder for the parts.
   *
   * @throws OutputRefusedException if it exists and {@code overwrite} is false, or if it is, holds
   *     or lies inside one of {@code inputs}
   */
  public static StagedOutput prepareFolder(
      JavaSparkContext spark, String path, boolean overwrite, List<Input> inputs) {
    return prepareFolder(spark, "--out", path, overwrite, inputs);
  }

  /** Prepares a folder that messages call {@code option} rather than --out. */
  public static StagedOutput prepareFolder(
      JavaSparkContext spark, String option, String path, boolean overwrite, List<Input> inputs) {
    return open(spark, option, path, overwrite, inputs, false);
  }

  /** As {@link #prepareFolder}, for {@link #commitFile}. A file never replaces a folder. */
  public static StagedOutput prepareFile(
      JavaSparkContext spark, String path, boolean overwrite, List<Input> inputs) {
    return open(spark, "--out", path, overwrite, inputs, true);
  }

  private static StagedOutput open(
      JavaSparkContext spark,
      String option,
      String path,
      boolean overwrite,
      List<Input> inputs,
      boolean file) {
    if (path.equals("-")) {
      throw new OutputRefusedException(option + " cannot be standard output; name a path");
    }
    try {
      Target target = Target.of(spark.hadoopConfiguration(), option, path, overwrite);
      target.requireOrdinary();
      new Overlaps(spark.hadoopConfiguration(), target).requireApart(inputs);
      if (file && (path.endsWith("/") || target.isFolder())) {
        throw target.refusal("is a folder; name a file");
      }
      target.requireReplaceable();
      return new StagedOutput(spark, target);
    } catch (IOException | IllegalArgumentException e) {
      throw Target.unwritable(option, path, e);
    }
  }

  /** Where the output will be published. */
  public Target target() {
    return target;
  }

  /** This output as a place that the job's second output must not overlap. */
  public Input asInput() {
    return new Input(target.option(), target.name(), List.of(target.path()));
  }

  /** Adds a check that runs after everything is written and before anything is published. */
  public void confirmWith(Runnable check) {
    checks.add(check);
  }

  /** The factory through which tasks, or the driver, create this output's files. */
  public PartFiles parts() {
    return new PartFiles(storage, Storage.name(staging));
  }

  /** Publishes exactly these parts as the table. At least one is needed, to hold the schema. */
  public void commit(List<Part> finished) {
    commit(finished, () -> {});
  }

  /** Publishes the table, and undoes that if {@code alongside}, a second output's commit, fails. */
  public void commit(List<Part> finished, Runnable alongside) {
    unchecked(() -> publish(named(Map.of("", finished)), alongside));
  }

  /** Makes the output a folder of tables, by name. The table with no name is the folder itself. */
  public void commitTables(Map<String, List<Part>> tables) {
    unchecked(() -> publish(named(tables), () -> {}));
  }

  /** Makes the output one file. */
  public void commitFile(List<Segment> segments, LongAccumulator bytesDone) {
    unchecked(
        () -> {
          Staged whole =
              Upload.suits(target.files(), target.path())
                  ? upload(List.of(target.path()), List.of(segments), bytesDone).get(0)
                  : join(List.of(segments), bytesDone).get(0);
          checks.forEach(Runnable::run);
          Publication.ofFile(target, staging, whole);
        });
  }

  /**
   * Makes the output one file, nearly all of which is {@code start}, a finished file from {@link
   * #parts}. A local file is extended where it lies, which saves copying it.
   */
  public void commitFile(Segment.Stored start, List<Segment> rest, LongAccumulator bytesDone) {
    if (!Storage.isLocal(staging)) {
      commitFile(Stream.concat(Stream.of(start), rest.stream()).toList(), bytesDone);
      return;
    }
    unchecked(
        () -> {
          try (OutputStream out = Files.newOutputStream(Paths.get(start.file()), APPEND);
              Concatenation bytes = new Concatenation(rest)) {
            bytes.transferTo(out);
          }
          checks.forEach(Runnable::run);
          Publication.ofFile(target, staging, new Staged.Hidden(target.files(), pathOf(start)));
        });
  }

  /**
   * Makes the output one file, whose last bytes are not known yet. A local file is joined without
   * them, so that they may be computed meanwhile.
   */
  public void commitFile(
      List<Segment> start, Supplier<List<Segment>> ending, LongAccumulator bytesDone) {
    if (!Storage.isLocal(staging)) {
      commitFile(Stream.concat(start.stream(), ending.get().stream()).toList(), bytesDone);
      return;
    }
    Part joined = joinInTasks(List.of(start), bytesDone).get(0);
    String file = Storage.name(new Path(staging, joined.name()));
    commitFile(
        new Segment.Stored(storage, file, null, 0, Segment.total(start)), ending.get(), bytesDone);
  }

  /** Where a finished file from {@link #parts} lies. */
  public Path pathOf(Segment.Stored file) {
    return new Path(staging, file.file().substring(file.file().lastIndexOf('/') + 1));
  }

  /** Makes the output a folder of files, by name. */
  public void commitFiles(Map<String, List<Segment>> contents, LongAccumulator bytesDone) {
    List<String> names = List.copyOf(contents.keySet());
    List<Path> paths = names.stream().map(name -> new Path(target.path(), name)).toList();
    List<List<Segment>> bytes = names.stream().map(contents::get).toList();
    unchecked(
        () -> {
          // If every file is small, a multipart upload gains nothing.
          boolean inChunks =
              Upload.suits(target.files(), target.path())
                  && bytes.stream().anyMatch(file -> Upload.needsChunks(target.files(), file));
          List<Staged> joined = inChunks ? upload(paths, bytes, bytesDone) : join(bytes, bytesDone);
          Map<String, Staged> files = new HashMap<>();
          names.forEach(name -> files.put(name, joined.get(files.size())));
          publish(files, () -> {});
        });
  }

  private void publish(Map<String, Staged> files, Runnable alongside) throws IOException {
    checks.forEach(Runnable::run);
    Publication.ofFolder(target, staging, files, alongside);
  }

  /** Names the parts. In an object store, fresh names avoid copying the old table aside. */
  private Map<String, Staged> named(Map<String, List<Part>> tables) throws IOException {
    boolean replacesObjects =
        staging.getParent().equals(target.path())
            && Locations.isObjectStore(target.files(), target.path());
    String ending = (replacesObjects ? "-" + UUID.randomUUID() : "") + ".parquet";
    Map<String, Staged> files = new HashMap<>();
    tables.forEach(
        (table, parts) -> {
          String folder = table.isEmpty() ? "" : table + "/";
          for (Part part : parts) {
            String name = String.format(Locale.ROOT, "part-%05d", part.number());
            files.put(folder + name + ending, staged(part));
          }
        });
    return files;
  }

  private Staged staged(Part part) {
    return new Staged.Hidden(target.files(), new Path(staging, part.name()));
  }

  private List<Staged> join(List<List<Segment>> files, LongAccumulator bytesDone) {
    return joinInTasks(files, bytesDone).stream().map(this::staged).toList();
  }

  /** Hadoop's streams cannot seek, so one task joins each file. */
  private List<Part> joinInTasks(List<List<Segment>> files, LongAccumulator bytesDone) {
    PartFiles parts = parts();
    return Tasks.collect(
        JOINING,
        Tasks.distribute(spark, files.stream().map(ArrayList::new).toList()),
        file -> parts.join(TaskContext.getPartitionId(), file.next(), bytesDone));
  }

  private List<Staged> upload(
      List<Path> paths, List<List<Segment>> files, LongAccumulator bytesDone) throws IOException {
    List<Upload.Chunk> chunks = new ArrayList<>();
    List<Upload> owners = new ArrayList<>();
    for (int i = 0; i < paths.size(); i++) {
      Upload upload = new Upload(target.files(), paths.get(i));
      uploads.add(upload);
      chunks.addAll(upload.plan(storage, files.get(i)));
      owners.addAll(Collections.nCopies(chunks.size() - owners.size(), upload));
    }
    Tasks.run(
        JOINING,
        Tasks.distribute(spark, chunks),
        chunk -> chunk.next().send(),
        (PartHandle receipt, int number) -> {
          owners.get(number).add(chunks.get(number), receipt);
          bytesDone.add(Segment.total(chunks.get(number).bytes()));
        });
    return List.copyOf(uploads);
  }

  @Override
  public void close() {
    uploads.forEach(Upload::close);
    FileSteps.discard(target.files(), staging);
  }
}
