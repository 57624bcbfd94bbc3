package dev.zkspark.table.frame;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Scala;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.Locations;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.scan.ParquetTable;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameReader;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.datasources.FileIndex;

/** Has Spark open a catalog's table, or Parquet files, as a DataFrame. */
public final class Frames {
  /** Spark's default of 4,096 rows would be 512 MiB of blobs. */
  private static final long BATCH_ROWS = 32;

  private Frames() {}

  /** A SparkSession on the running context, with its settings, for a caller without one. */
  public static SparkSession session(SparkContext spark) {
    return SparkSession.builder().sparkContext(spark).getOrCreate();
  }

  /**
   * A table in one of the session's catalogs.
   *
   * @throws BadInputException if Spark cannot find or open it
   */
  public static Dataset<Row> named(SparkSession session, String name) {
    Dataset<Row> table;
    try {
      table = lookUp(session, name);
    } catch (AnalysisException e) {
      throw unopened(Locations.CATALOG_PREFIX + name, e.getSimpleMessage());
    }
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    // A catalog table that is just a folder must pass the same checks as a folder given by path.
    for (FileIndex index : FrameLocations.plainFiles(table)) {
      for (Path root : Scala.<Path>list(index, "rootPaths")) {
        Locations.lookUp(spark, root.toString(), Listing::of);
      }
    }
    return table;
  }

  /**
   * The files of a table, with their columns as Spark reads them. Spark is given each file by name,
   * since its own listing would pass over folders that are not of the form name=value.
   *
   * <p>Reading takes a setting of its own, so the DataFrame belongs to a copy of {@code session}.
   *
   * @throws BadInputException if the files have no schema in common, or Spark would skip a part
   */
  public static Dataset<Row> of(SparkSession session, ParquetTable table) {
    List<DataFile> files = table.significantFiles();
    requireRegularFolders(table.path(), files);
    // Unlike newSession, this keeps the caller's settings. Spark 4 has it in a subclass only.
    SparkSession own = (SparkSession) Scala.call(session, "cloneSession");
    own.conf().set("spark.sql.parquet.columnarReaderBatchSize", BATCH_ROWS);
    DataFrameReader reader =
        own.read()
            .option("mergeSchema", true)
            .option("ignoreCorruptFiles", false)
            .option("ignoreMissingFiles", false)
            .option("parquet.page.verify-checksum.enabled", true);
    if (files.stream().anyMatch(file -> !file.folderColumns().isEmpty())) {
      reader.option("basePath", top(files.get(0)).toString());
    }
    String[] paths = files.stream().map(Frames::withoutGlob).toArray(String[]::new);
    Dataset<Row> frame;
    try {
      frame = read(reader, paths);
    } catch (AnalysisException | SparkException e) {
      throw unopened(table.path(), String.valueOf(e.getMessage()));
    }
    if (frame.inputFiles().length != paths.length) {
      throw new BadInputException(
          BadInput.inFile(table.path(), "Spark skips files whose names start with _ or a dot"));
    }
    return frame;
  }

  /**
   * Without a word, Spark leaves out a file that lies beside name=value folders, and the column of
   * such a folder if a plain one comes between it and the next.
   */
  private static void requireRegularFolders(String table, List<DataFile> files) {
    List<String> first = columnPath(files.get(0));
    boolean gap = first.stream().dropWhile(Frames::isPlain).anyMatch(Frames::isPlain);
    for (DataFile file : files) {
      if (gap || !columnPath(file).equals(first)) {
        String cause =
            "Spark needs the same name=value folders above every file, with no other folder"
                + " between them, which is not so for "
                + file.relative();
        throw new BadInputException(
            BadInput.inFile(table, cause).withHint("give an Output, or read the folders apart"));
      }
    }
  }

  /** A file's folders down to the last of the form name=value, without the values. */
  private static List<String> columnPath(DataFile file) {
    List<String> folders = List.of(file.relative().replaceAll("=[^/]*/", "=/").split("/"));
    int end = folders.size() - 1;
    while (end > 0 && isPlain(folders.get(end - 1))) {
      end--;
    }
    return folders.subList(0, end);
  }

  private static boolean isPlain(String folder) {
    return !folder.endsWith("=");
  }

  /** The folder below which name=value folders are columns. */
  private static Path top(DataFile file) {
    Path top = path(file);
    for (int up = new Path("/" + file.relative()).depth(); up > 0; up--) {
      top = top.getParent();
    }
    return top;
  }

  /** A local file's name has no scheme, and Spark would look for it on the default file system. */
  private static Path path(DataFile file) {
    return file.name().startsWith("/")
        ? new Path("file", null, file.name())
        : new Path(file.name());
  }

  private static String withoutGlob(DataFile file) {
    return path(file).toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  /** Declares the exception that Scala throws undeclared, so that Java can catch it. */
  private static Dataset<Row> lookUp(SparkSession session, String name) throws AnalysisException {
    return session.table(name);
  }

  /** Likewise. Schemas that do not merge give a SparkException. */
  private static Dataset<Row> read(DataFrameReader reader, String[] paths)
      throws AnalysisException, SparkException {
    return reader.parquet(paths);
  }

  private static BadInputException unopened(String name, String message) {
    String cause = message.strip().lines().findFirst().orElse("");
    return new BadInputException(BadInput.inFile(name, "Spark cannot open it: " + cause));
  }
}
