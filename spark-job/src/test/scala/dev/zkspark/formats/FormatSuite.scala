package dev.zkspark.formats

import dev.zkspark.api.{Format, ImportOptions, ImportResult, Output}
import dev.zkspark.testing.{Parquet, SparkSuite}
import java.nio.file.{Files, Path}
import java.util.HexFormat

/** What the suites of this package share. */
abstract class FormatSuite extends SparkSuite {
  protected def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)

  protected def file(bytes: Array[Byte]): Path = Files.write(newPath(), bytes)

  protected def tree(files: (String, Array[Byte])*): Path = {
    val root = newPath()
    for ((name, bytes) <- files) {
      Files.createDirectories(root.resolve(name).getParent)
      Files.write(root.resolve(name), bytes)
    }
    root
  }

  protected final class Import(input: Path, options: ImportOptions) {
    def this(input: Path, format: Format) = this(input, ImportOptions.of(format))

    val out: Path = newPath()
    val result: ImportResult =
      zk.formats.importFrom(input.toString, Output.parquet(out.toString), options)

    /** The values of a table in hex, once its indexes are known to count up from 0. */
    def values(table: String = ""): Seq[String] = {
      assert(Files.exists(out.resolve(table).resolve("_SUCCESS")))
      val rows = Parquet.read(out.resolve(table).toString)
      rows.map(_.getLong("index", 0)) shouldBe rows.indices
      rows.map(row => hex(row.getBinary(1, 0).getBytes))
    }
  }

  /** The message with which an import is refused, once it is known to have left nothing. */
  protected def refused(input: Path, options: ImportOptions): String = {
    val folder = Files.createDirectory(newPath())
    val out = Output.parquet(folder.resolve("out").toString)
    val message = refusal(zk.formats.importFrom(input.toString, out, options))
    folder.toFile.list shouldBe empty
    message should startWith(input.toString)
    message
  }

  protected def refused(format: Format, bytes: Array[Byte]): String =
    refused(file(bytes), ImportOptions.of(format))
}
