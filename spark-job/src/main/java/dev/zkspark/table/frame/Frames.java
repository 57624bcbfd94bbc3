package dev.zkspark.table.frame;

import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.spark.Scala;
import dev.zkspark.storage.Listing;
import dev.zkspark.storage.Locations;
import dev.zkspark.table.files.DataFile;
import dev.zkspark.table.scan.ParquetTable;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.lang3.exception.ExceptionUtils;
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
    Dataset<Row> table = open(Locations.CATALOG_PREFIX + name, () -> session.table(name));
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
   * <p>Reading takes a setting of its own, so the DataFrame belongs to a new session beside {@code
   * session}.
   *
   * @throws BadInputException if the files have no schema in common, or Spark would skip one
   */
  public static Dataset<Row> of(SparkSession session, ParquetTable table) {
    List<DataFile> files = table.significantFiles();
    SparkSession own = session.newSession();
    own.conf().set("spark.sql.parquet.columnarReaderBatchSize", BATCH_ROWS);
    DataFrameReader reader =
        own.read().option("mergeSchema", true).option("parquet.page.verify-checksum.enabled", true);
    if (files.stream().anyMatch(file -> !file.folderColumns().isEmpty())) {
      reader.option("basePath", top(files.get(0)).toString());
    }
    String[] paths = files.stream().map(Frames::withoutGlob).toArray(String[]::new);
    Dataset<Row> frame = open(table.path(), () -> reader.parquet(paths));
    if (frame.inputFiles().length != paths.length) {
      throw new BadInputException(
          BadInput.inFile(table.path(), "Spark skips files whose names start with _ or a dot"));
    }
    return frame;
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

  private static Dataset<Row> open(String name, Callable<Dataset<Row>> opening) {
    try {
      return opening.call();
    } catch (AnalysisException | SparkException e) {
      String cause = String.valueOf(e.getMessage()).strip().lines().findFirst().orElse("");
      throw new BadInputException(BadInput.inFile(name, "Spark cannot open it: " + cause));
    } catch (Exception e) {
      return ExceptionUtils.rethrow(e);
    }
  }
}
