package dev.zkspark.cli

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import dev.zkspark.testing.SparkSuite
import java.io.{PrintWriter, StringWriter}
import java.nio.file.Path
import org.apache.hadoop.fs.{FileSystem, Path => HadoopPath}

/** Runs commands as a tutorial writes them. */
trait FolderCommands extends SparkSuite {

  /** The status and the output of a command, whose relative paths start at `folder`. */
  protected def run(folder: Path, line: String): (Int, String) = {
    val files = FileSystem.getLocal(spark.hadoopConfiguration)
    val before = files.getWorkingDirectory
    val (out, err) = (new StringWriter, new StringWriter)
    files.setWorkingDirectory(new HadoopPath(folder.toUri))
    try {
      val status =
        Main.run(line.split(" +"), () => spark, new PrintWriter(out), new PrintWriter(err))
      status -> (if (status == 0) out else err).toString
    } finally files.setWorkingDirectory(before)
  }

  protected def json(folder: Path, line: String): JsonNode = {
    val (status, output) = run(folder, line)
    withClue(output)(status shouldBe 0)
    new ObjectMapper().readTree(output)
  }
}
