package dev.zkspark.api;

import dev.zkspark.executor.Cluster;
import dev.zkspark.formats.Bellman;
import dev.zkspark.formats.Contents;
import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.PowersOfTau;
import dev.zkspark.formats.Ptau;
import dev.zkspark.formats.Raw;
import dev.zkspark.formats.Wtns;
import dev.zkspark.formats.Zkey;
import dev.zkspark.job.convert.BlobImport;
import dev.zkspark.job.convert.ExportJob;
import dev.zkspark.job.convert.ImportJob;
import dev.zkspark.job.convert.Imported;
import dev.zkspark.job.convert.SetupImport;
import dev.zkspark.job.convert.SidecarImport;
import dev.zkspark.storage.LocalFiles;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.commit.Overlaps.Input;
import dev.zkspark.storage.output.StagedOutput;
import dev.zkspark.table.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/**
 * Other tools' files, to and from tables. Executors read and write them in parallel, so every
 * machine must see the same paths. The jobs throw as those of {@link ZkSpark} do.
 *
 * <pre>{@code
 * ImportResult key =
 *     zk.formats().importFrom("circuit.zkey", Output.parquet("key"), ImportOptions.of(Format.ZKEY));
 * MsmResult a = zk.msm(key.table("a"), Table.parquet("witness"), MsmOptions.of(Group.G1));
 * }</pre>
 */
public final class Formats {
  private final Jobs jobs;

  Formats(Jobs jobs) {
    this.jobs = jobs;
  }

  /**
   * Checks the file at a Hadoop URI, and writes one table below {@code out} for each of its lists.
   * {@link Format} names them. They appear together, or not at all.
   */
  public ImportResult importFrom(String path, Output out, ImportOptions options) {
    return write(path, out, null, options);
  }

  /**
   * As {@link #importFrom(String, Output, ImportOptions)}, but a bad file does not stop the import:
   * {@code rejects} gets its {@code name} and a {@code reason}.
   *
   * @throws IllegalArgumentException unless the format is {@link Format#BLOBS} or {@link
   *     Format#SIDECARS}
   */
  public ImportResult importFrom(String path, Output out, Output rejects, ImportOptions options) {
    if (!isArchive(options.format)) {
      throw new IllegalArgumentException("rejects are for the formats blobs and sidecars only");
    }
    return write(path, out, Objects.requireNonNull(rejects), options);
  }

  private ImportResult write(
      String path, Output out, @Nullable Output rejects, ImportOptions options) {
    Arguments.nonEmpty("the input's path", path);
    return Internals.translatingErrors(
        Advice.IMPORT,
        () -> {
          JavaSparkContext spark = jobs.cluster().spark();
          FileStatus input = Locations.lookUp(spark, path, FileSystem::getFileStatus);
          List<Path> locations = new ArrayList<>(List.of(input.getPath()));
          // A tree of blobs may be huge, so its links are sought only if something may be deleted.
          if (out.overwrite || (rejects != null && rejects.overwrite)) {
            locations.addAll(
                Locations.lookUp(spark, path, (files, root) -> LocalFiles.linksBelow(root)));
          }
          Input source = new Input(path, locations);
          try (StagedOutput output = jobs.prepare(out, List.of(source));
              StagedOutput aside = jobs.prepareRejects(rejects, List.of(source), output)) {
            Imported imported = run(path, input, output, aside, options);
            long rows = imported.tables().values().stream().reduce(0L, Long::sum);
            return new ImportResult(
                out.path,
                imported,
                jobs.stats(Internals.toPublic(imported.curve()), rows, imported.times()));
          }
        });
  }

  /**
   * Writes a table's points or scalars, by position, as one file. It appears whole or not at all.
   */
  public ExportResult exportTo(Table input, Output out, ExportOptions options) {
    return jobs.with(
        input,
        table -> {
          Group group = options.values.group();
          Scan scan =
              table.elements(
                  (group == null ? FftOptions.overScalars() : FftOptions.overPoints(group))
                      .reduceScalars(options.reduceScalars)
                      .build());
          try (StagedOutput output =
              StagedOutput.prepareFile(
                  jobs.cluster().spark(),
                  out.path,
                  out.overwrite,
                  Jobs.locations(List.of(table)))) {
            output.confirmWith(table.input()::confirm);
            ExportJob.Result result = exportJob(options, table.curve()).run(scan, output);
            return new ExportResult(
                result.bytes(), jobs.stats(table.curve(), scan.rows(), result.times()));
          }
        });
  }

  private Imported run(
      String path,
      FileStatus input,
      StagedOutput output,
      @Nullable StagedOutput rejects,
      ImportOptions options) {
    Cluster cluster = jobs.cluster();
    Supplier<InputFile> file =
        () -> {
          InputFile found = InputFile.of(cluster.spark(), input);
          output.confirmWith(found.storage()::confirmCopies);
          return found;
        };
    ImportJob job =
        new ImportJob(cluster, options.check == PointCheck.SUBGROUP, options.reduceScalars);
    Function<Contents, Imported> binary =
        contents -> {
          jobs.choice().with(path, contents.curve());
          return job.run(contents, output);
        };
    if (options.format == Format.TRUSTED_SETUP || isArchive(options.format)) {
      jobs.choice().with(path, Internals.of(Curve.BLS12_381));
    }
    return switch (options.format) {
      case TRUSTED_SETUP -> SetupImport.run(cluster, path, output);
      case PTAU -> binary.apply(Ptau.read(file.get()).contents());
      case POWERSOFTAU -> binary.apply(PowersOfTau.read(file.get()).contents());
      case ZKEY -> binary.apply(Zkey.read(file.get()).contents());
      case BELLMAN -> binary.apply(Bellman.read(file.get()));
      case WTNS -> binary.apply(Wtns.read(file.get()));
      case RAW ->
          binary.apply(
              Raw.read(
                  file.get(), options.values.records(jobs.curve()), options.offset, options.count));
      case HEX ->
          job.runOnLines(
              file.get(), options.values.column(jobs.curve(), options.reduceScalars), output);
      case BLOBS -> BlobImport.run(cluster, input, output, rejects);
      case SIDECARS -> SidecarImport.run(cluster, input, output, rejects);
    };
  }

  private static boolean isArchive(Format format) {
    return format == Format.BLOBS || format == Format.SIDECARS;
  }

  private ExportJob exportJob(ExportOptions options, Curve curve) {
    ExportJob.Style text =
        options.values.scalars() == ScalarEncoding.DECIMAL
            ? ExportJob.Style.DECIMAL_LINES
            : ExportJob.Style.HEX_LINES;
    return new ExportJob(
        jobs.cluster(),
        options.check == PointCheck.SUBGROUP,
        options.values.records(curve),
        options.format == Format.RAW ? ExportJob.Style.RAW : text);
  }
}
