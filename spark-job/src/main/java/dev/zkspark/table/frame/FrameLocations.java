package dev.zkspark.table.frame;

import dev.zkspark.spark.Scala;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.function.Failable;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.InMemoryFileIndex;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/**
 * Finds where a DataFrame's rows are stored. Spark lists no input files for a cached DataFrame or
 * an Iceberg table, so the leaves of the query plan are inspected too.
 */
public final class FrameLocations {
  /** Table properties that hold paths: Spark's own, and Iceberg's for files stored elsewhere. */
  private static final List<String> PROPERTIES =
      List.of(
          "location",
          "write.data.path",
          "write.metadata.path",
          "write.object-storage.path",
          "write.folder-storage.path");

  private FrameLocations() {}

  /** The files and folders that hold the DataFrame's rows, each with its file system's scheme. */
  public static List<Path> of(Dataset<Row> frame) {
    List<Path> locations = new ArrayList<>();
    leaves(frame).forEach(leaf -> locations.addAll(ofLeaf(leaf)));
    Stream.of(frame.inputFiles()).map(file -> new Path(URI.create(file))).forEach(locations::add);
    FileSystem usual =
        Failable.get(
            () -> FileSystem.get(frame.sparkSession().sparkContext().hadoopConfiguration()));
    return locations.stream()
        .map(path -> path.toUri().getScheme() == null ? usual.makeQualified(path) : path)
        .toList();
  }

  /** The sources whose files Spark found by listing, rather than from a table log or catalog. */
  static List<FileIndex> plainFiles(Dataset<Row> frame) {
    return leaves(frame).stream().flatMap(leaf -> plainFilesOfLeaf(leaf).stream()).toList();
  }

  /** The files of one node of a plan, if it is such a source. */
  static Optional<FileIndex> plainFilesOfLeaf(Object leaf) {
    return leaf instanceof LogicalRelation scan
            && scan.relation() instanceof HadoopFsRelation files
            && files.location() instanceof InMemoryFileIndex
        ? Optional.of(files.location())
        : Optional.empty();
  }

  private static List<Object> leaves(Dataset<Row> frame) {
    LogicalPlan plan = frame.queryExecution().analyzed();
    List<LogicalPlan> queries = new ArrayList<>(Scala.list(plan, "subqueriesAll"));
    queries.add(plan);
    List<Object> leaves = new ArrayList<>();
    queries.forEach(query -> leaves.addAll(Scala.list(query, "collectLeaves")));
    return leaves;
  }

  private static List<Path> ofLeaf(Object leaf) {
    if (leaf instanceof LogicalRelation scan && scan.relation() instanceof HadoopFsRelation files) {
      return Scala.list(files.location(), "rootPaths");
    }
    if (leaf instanceof HiveTableRelation hive
        && hive.tableMeta().storage().locationUri().isDefined()) {
      return List.of(new Path(hive.tableMeta().location()));
    }
    if (leaf instanceof DataSourceV2Relation scan) {
      return PROPERTIES.stream()
          .map(scan.table().properties()::get)
          .filter(Objects::nonNull)
          .filter(location -> !location.isEmpty())
          .map(Path::new)
          .toList();
    }
    return List.of();
  }
}
