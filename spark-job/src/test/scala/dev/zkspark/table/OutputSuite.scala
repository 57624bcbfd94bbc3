package dev.zkspark.table

import dev.zkspark.testing.Terms
import dev.zkspark.compute.ElementKind
import dev.zkspark.spark.OutputRefusedException
import dev.zkspark.storage.commit.Overlaps
import dev.zkspark.storage.output.{Part, StagedOutput}
import dev.zkspark.table.output.{PartWriter, Shape}
import dev.zkspark.table.scan.ParquetTable
import java.io.{InterruptedIOException, UncheckedIOException}
import java.net.URI
import java.nio.ByteBuffer.wrap
import java.nio.file.{Files, Path}
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.RawLocalFileSystem
import org.apache.parquet.example.data.{Group => Record}
import org.apache.parquet.hadoop.ParquetReader
import org.apache.parquet.hadoop.example.GroupReadSupport
import scala.jdk.CollectionConverters._
import scala.util.Using

class OutputSuite extends TableSuite {
  private val random = new java.util.Random(1)

  private def prepare(path: Any, overwrite: Boolean, inputs: ParquetTable*): StagedOutput =
    StagedOutput.prepareFolder(
      context,
      path.toString,
      overwrite,
      inputs.map(table => new Overlaps.Input(table.path, table.locations)).asJava
    )

  private def termWriter(output: StagedOutput, number: Int, kind: ElementKind) = {
    val fields = Seq(Shape.INDEX, Shape.elements(kind), Shape.elements(Terms.Scalars))
    new PartWriter(output.parts, number, fields.asJava, kind)
  }

  private def part(output: StagedOutput, number: Int, rows: Int): Part =
    Using.resource(termWriter(output, number, Terms.PointsG1)) { writer =>
      writer.write(
        null,
        0,
        wrap(Reading.bytes(random, 96 * rows)),
        wrap(Reading.bytes(random, 32 * rows))
      )
      writer.finish()
    }

  private def writeRows(path: Any, rows: Int, overwrite: Boolean = false): Unit =
    Using.resource(prepare(path, overwrite))(out => out.commit(Seq(part(out, 0, rows)).asJava))

  private def names(folder: Path): Set[String] = folder.toFile.list().toSet

  /** The records of a table's first part, as parquet-java reads them with checksums on. */
  private def records(table: Path): Vector[Record] = {
    val file = new org.apache.hadoop.fs.Path(table.resolve("part-00000.parquet").toUri)
    val builder = ParquetReader.builder(new GroupReadSupport, file).withConf(new Configuration)
    Using.resource(builder.usePageChecksumVerification().build()) { reader =>
      Iterator.continually(reader.read()).takeWhile(_ != null).toVector
    }
  }

  test("parquet-java reads back several row groups") {
    val (path, rows, batches) = (newPath(), 30000, 3)
    val points = Seq.fill(batches)(Reading.bytes(random, 192 * rows))
    val scalars = Seq.fill(batches)(Reading.bytes(random, 32 * rows))
    Using.resource(prepare(path, overwrite = false)) { output =>
      val writer = termWriter(output, 0, Terms.PointsG2)
      for (i <- 0 until batches)
        writer.write(null, 5L + i * rows, wrap(points(i)), wrap(scalars(i)))
      writer.write(null, 5L + batches * rows, wrap(points.head, 0, 192), wrap(scalars.head, 0, 32))
      output.commit(Seq(writer.finish()).asJava)
    }
    val found = records(path)
    def joined(column: String) = found.init.toArray.flatMap(_.getBinary(column, 0).getBytes)
    open(path).rowGroups shouldBe 2
    assert(found.map(_.getLong("index", 0)) == (5L to 5L + batches * rows))
    assert(java.util.Arrays.equals(joined("point"), Array.concat(points: _*)))
    assert(java.util.Arrays.equals(joined("scalar"), Array.concat(scalars: _*)))
    problem(open(path).scan(Reading.POINTS)).hint should endWith("use --group g2")
  }

  test("a key column keeps its name, type and values") {
    for (
      (column, key, printed) <- Seq(
        (new KeyColumn("naïve key", 0, false), Key.of("é"), "é"),
        (new KeyColumn("k", 8, true), Key.of(-5), "-5"),
        (new KeyColumn("k", 32, false), Key.of(0xffffffffL), "-1"),
        (new KeyColumn("k", 64, true), Key.of(1L << 40), "1099511627776")
      )
    ) {
      val path = newPath()
      Using.resource(prepare(path, overwrite = false)) { output =>
        val writer = new PartWriter(output.parts, 0, new Shape(column, false, Terms.PointsG1))
        writer.write(key, 0, wrap(new Array[Byte](96)))
        output.commit(Seq(writer.finish()).asJava)
      }
      val keys = Columns.NONE.withKey(column.name)
      records(path).map(_.getValueToString(0, 0)) shouldBe Seq(printed)
      open(path).scan(keys).keyColumn shouldBe column
      Reading.all(path, keys).asScala shouldBe Seq(key.toString)
    }
  }

  test("only committed attempts appear, and nothing appears before the commit") {
    for (address <- Seq[Path => String](_.toString, remote)) {
      val path = newPath().resolve("out [1]")
      Using.resource(prepare(address(path), overwrite = false)) { output =>
        part(output, 0, 100)
        val parts = Seq(part(output, 0, 3), part(output, 1, 0))
        Files.exists(path) shouldBe false
        output.commit(parts.asJava)
      }
      names(path) shouldBe Set("part-00000.parquet", "part-00001.parquet", "_SUCCESS")
      names(path.getParent) shouldBe Set("out [1]")
      open(address(path)).rows shouldBe 3
    }
  }

  test("an old table is replaced only on request, and only by a run that succeeds") {
    val path = newPath().resolve("out")
    writeRows(path, 1)
    intercept[OutputRefusedException](writeRows(path, 2)).getMessage should include("--overwrite")
    Using.resource(prepare(path, overwrite = true))(part(_, 0, 3))
    RemoteFileSystem.failing = _.startsWith("0-")
    try intercept[UncheckedIOException](writeRows(remote(path), 4, overwrite = true))
    finally RemoteFileSystem.failing = _ => false
    open(path).rows shouldBe 1
    writeRows(path, 5, overwrite = true)
    open(path).rows shouldBe 5
    names(path.getParent) shouldBe Set("out")
  }

  test("a table that appears during the run is not replaced") {
    val path = newPath()
    Using.resource(prepare(path, overwrite = false)) { output =>
      writeRows(path, 1)
      intercept[OutputRefusedException](output.commit(Seq(part(output, 0, 2)).asJava))
    }
    open(path).rows shouldBe 1
  }

  test("a name that means something else to its user is refused") {
    for (
      (name, cause) <- Seq(
        "-" -> "standard output",
        s"${newPath()}/" -> "name a file",
        "run-09:30" -> "needs ./ before it"
      )
    ) {
      intercept[OutputRefusedException] {
        StagedOutput.prepareFile(context, name, false, java.util.List.of())
      }.getMessage should include(cause)
    }
  }

  test("an output may not be, hold or lie inside an input, by any name") {
    val folder = newPath()
    val input = folder.resolve("in")
    writeRows(input, 1)
    val link = Files.createSymbolicLink(newPath(), input)
    val refused = Seq(input, folder, input.resolve("a/b"), link, link.resolve("a"), s"file:$input/")
    for (source <- Seq(input, link, s"$folder/i*"); out <- refused) {
      intercept[OutputRefusedException](prepare(out, overwrite = true, open(source)))
    }
    prepare(folder.resolve("in2"), overwrite = false, open(input)).close()
    names(folder) shouldBe Set("in")
  }

  test("a hidden folder is removed if the call that made it was interrupted") {
    context.hadoopConfiguration.set("fs.unanswered.impl", classOf[UnansweredFileSystem].getName)
    val folder = Files.createDirectory(newPath())
    an[Exception] should be thrownBy prepare(s"unanswered:$folder/out", overwrite = false)
    UnansweredFileSystem.made should be > 0
    names(folder) shouldBe empty
  }
}

/** Makes folders, but is interrupted before it can say so. */
class UnansweredFileSystem extends RawLocalFileSystem {
  override def getUri: URI = URI.create("unanswered:///")

  override def mkdirs(path: org.apache.hadoop.fs.Path): Boolean = {
    if (super.mkdirs(path)) UnansweredFileSystem.made += 1
    throw new InterruptedIOException
  }
}

object UnansweredFileSystem {
  var made = 0
}
