package dev.zkspark.table.scan;

import dev.zkspark.parquet.Footer;
import dev.zkspark.parquet.FooterReader;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Site;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.Locations;
import dev.zkspark.storage.Storage;
import dev.zkspark.table.Columns;
import dev.zkspark.table.CurveChoice;
import dev.zkspark.table.OpenInput;
import dev.zkspark.table.Scan;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.files.PandasRange;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;

/** A Parquet file, glob or folder whose footers the driver has read. */
public final class ParquetTable implements OpenInput {
  private static final int FOOTER_THREADS = 16;

  final JavaSparkContext spark;
  private final String path;
  private final Listing listing;
  private final Storage storage;
  private final List<DataFile> files;
  private final Wanted wanted;

  /**
   * What a job means to read.
   *
   * @param columns accepts the name of every column that the job's scans will ask for
   * @param namesIndex whether the user has said which column gives positions
   */
  public record Wanted(Predicate<String> columns, boolean namesIndex) {
    public static final Wanted ALL = new Wanted(name -> true, false);
  }

  private ParquetTable(JavaSparkContext spark, String path, Listing listing, Wanted wanted) {
    this.wanted = wanted;
    this.spark = spark;
    this.path = path;
    this.listing = listing;
    this.storage = Storage.ofInput(spark, listing.roots().get(0));
    this.files = readFooters(storage, listing, new FooterReader(wanted.columns()));
  }

  /**
   * Lists the files at {@code path}, a Hadoop URI, and reads their footers.
   *
   * @throws BadInputException if there is no data file, or one is not whole Parquet
   */
  public static ParquetTable open(JavaSparkContext spark, String path, Wanted wanted) {
    Listing listing = Locations.lookUp(spark, path, Listing::of);
    if (listing.files().isEmpty()) {
      throw refusal(
          path,
          listing.roots().isEmpty()
              ? "there is no such file or folder for the driver, on " + Site.hostName()
              : "the folder holds no data file");
    }
    return new ParquetTable(spark, path, listing, wanted);
  }

  /** Opens the table for a job that may read any column. */
  public static ParquetTable open(JavaSparkContext spark, String path) {
    return open(spark, path, Wanted.ALL);
  }

  private static BadInputException refusal(String path, String cause) {
    return new BadInputException(BadInput.inFile(path, cause));
  }

  private static List<DataFile> readFooters(
      Storage storage, Listing listing, FooterReader footers) {
    ExecutorService threads = Executors.newFixedThreadPool(FOOTER_THREADS);
    try {
      List<CompletableFuture<DataFile>> reads =
          listing.files().stream()
              .map(
                  file ->
                      CompletableFuture.supplyAsync(
                          () -> DataFile.read(storage, file, footers), threads))
              .toList();
      return reads.stream().map(CompletableFuture::join).toList();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    } finally {
      threads.shutdownNow();
    }
  }

  /** The path as the user gave it. */
  @Override
  public String path() {
    return path;
  }

  /** The number of rows. */
  public long rows() {
    return files.stream().mapToLong(DataFile::rows).sum();
  }

  /** The number of row groups that hold rows. Ranges need not respect them. */
  public int rowGroups() {
    return files.stream().map(DataFile::footer).mapToInt(Footer::rowGroups).sum();
  }

  /** Whether any file has a column of this name, in any letter case. */
  @Override
  public boolean hasColumn(String name) {
    return significantFiles().stream()
            .flatMap(file -> file.columnNames().stream())
            .anyMatch(name::equalsIgnoreCase)
        || hasRangeOutOfOrder(name);
  }

  /** A pandas range index that just numbers the rows can be ignored; any other reorders them. */
  private boolean hasRangeOutOfOrder(String name) {
    long firstRow = 0;
    for (DataFile file : significantFiles()) {
      PandasRange range = file.range();
      if (range != null
          && range.name().equalsIgnoreCase(name)
          && (range.start() != firstRow || (range.step() != 1 && file.rows() > 1))) {
        return true;
      }
      firstRow += file.rows();
    }
    return false;
  }

  @Override
  public CurveChoice narrow(CurveChoice choice, List<String> columns) {
    CurveChoice narrowed = choice;
    for (DataFile file : significantFiles()) {
      for (String column : columns) {
        narrowed = narrowed.with(file.name(), file.notes().curveOf(column));
      }
    }
    return narrowed;
  }

  @Override
  public Scan scan(Columns columns) {
    boolean doubtfulIndex =
        !wanted.namesIndex()
            && columns.key() == null
            && files.stream().anyMatch(file -> file.pandas().mayBeUnnamed());
    return new ParquetScan(this, columns, doubtfulIndex);
  }

  /** The files with rows, or else the first. Writers leave empty files of any name and schema. */
  public List<DataFile> significantFiles() {
    List<DataFile> filled = files.stream().filter(file -> file.rows() > 0).toList();
    return filled.isEmpty() ? files.subList(0, 1) : filled;
  }

  /** The storage through which the table's files are opened. */
  public Storage storage() {
    return storage;
  }

  @Override
  public void confirm() {
    storage.confirmCopies();
  }

  @Override
  public List<Path> locations() {
    return Stream.concat(
            listing.entrances().stream(), listing.files().stream().map(Listing.Entry::path))
        .toList();
  }
}
