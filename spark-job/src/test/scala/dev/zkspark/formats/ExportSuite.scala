package dev.zkspark.formats

import dev.zkspark.api.Format.BLOBS
import dev.zkspark.api.Format.HEX
import dev.zkspark.api.Format.PTAU
import dev.zkspark.api.Format.RAW
import dev.zkspark.api.Group.G1
import dev.zkspark.api._
import dev.zkspark.formats.Layouts.Points
import dev.zkspark.formats.Layouts.bigEndian
import dev.zkspark.formats.Layouts.point
import dev.zkspark.formats.Layouts.scalar
import dev.zkspark.testing.{Parquet, Terms}
import java.net.URI
import java.nio.file.{Files, Path}
import org.apache.hadoop.fs.{FileStatus, RawLocalFileSystem, Path => HadoopPath}

class ExportSuite extends FormatSuite {
  private def exported(table: String, options: ExportOptions): Path = {
    val out = newPath()
    zk.formats.exportTo(Table.parquet(table), Output.at(s"$out"), options).bytes shouldBe Files
      .size(out)
    out
  }

  private def expect(path: Path, format: Format, values: Seq[Array[Byte]]) =
    if (format == RAW) hex(Files.readAllBytes(path)) shouldBe values.map(hex).mkString
    else Files.readString(path) shouldBe values.map(hex(_) + "\n").mkString

  private def scalarTable(values: Seq[BigInt]) = write(
    values.map(v => Map("scalar" -> bigEndian(v, 32)))
  )

  test("points go out and come back in every encoding") {
    val encodings = Layouts.Encodings.map(_ -> false) :+ (PointEncoding.ZCASH -> true)
    for (group <- Group.values) {
      val logs = 0 to 6
      val table =
        write(logs.map(log => Map("point" -> point(group, log, PointEncoding.ZCASH, true))))
      for (format <- Seq(RAW, HEX); (encoding, compressed) <- encodings) {
        val to = ExportOptions.builder(format).group(group).toPointEncoding(encoding)
        val path = exported(table, to.compressed(compressed).build)
        expect(path, format, logs.map(point(group, _, encoding, compressed)))
        val from = ImportOptions.builder(format).group(group).pointEncoding(encoding)
        new Import(path, from.compressed(compressed).build).values().mkString shouldBe
          hex(Points("", group, logs).zcash)
      }
    }
  }

  test("and so do scalars") {
    val values = Seq[BigInt](0, 1, Terms.R - 1) ++ Terms.random(G1, 5).map(_.scalar)
    val table = scalarTable(values)
    for (encoding <- ScalarEncoding.values; format <- Seq(RAW, HEX)) {
      val to = ExportOptions.builder(format).toScalarEncoding(encoding)
      val decimal = encoding == ScalarEncoding.DECIMAL
      if (decimal && format == RAW) intercept[IllegalArgumentException](to.build)
      else {
        val path = exported(table, to.build)
        if (decimal) Files.readString(path) shouldBe values.mkString("", "\n", "\n")
        else expect(path, format, values.map(scalar(_, encoding)))
        new Import(path, ImportOptions.builder(format).scalarEncoding(encoding).build)
          .values() shouldBe
          values.map(value => hex(bigEndian(value, 32)))
      }
    }
  }

  test("rows keep their positions over many tasks and sessions, and a bad one is found") {
    val values = (0 until 30000).map(i => bigEndian(BigInt(i).pow(9), 32))
    val table = new Import(file(values.flatten.toArray), RAW).out.toString
    for (format <- Seq(RAW, HEX)) expect(exported(table, ExportOptions.of(format)), format, values)
    refused(RAW, values.updated(19999, bigEndian(Terms.R, 32)).flatten.toArray) should include(
      "row 19999:"
    )
  }

  test("rows that are stored out of order go out by index, even in wider records") {
    val terms = Terms.random(G1, 600)
    val table = write(Terms.scattered(Terms.indexed(terms.map(_.row)), 3): _*)
    val options = ExportOptions.builder(RAW).group(G1).toPointEncoding(PointEncoding.EIP2537)
    expect(
      exported(table, options.check(PointCheck.CURVE).build),
      RAW,
      terms.map(term => point(G1, term.logarithm.toInt, PointEncoding.EIP2537, false))
    )
  }

  test("no rows give an empty file, and that an empty table") {
    val path = exported(write(Seq()), ExportOptions.of(RAW))
    Files.size(path) shouldBe 0
    new Import(path, RAW).values() shouldBe empty
  }

  test("the file appears whole or not at all, and never replaces a folder") {
    val folder = Files.createDirectory(newPath())
    val out = Files.writeString(folder.resolve("out"), "old")
    def run(value: BigInt, path: Path, overwrite: Boolean) = zk.formats.exportTo(
      Table.parquet(scalarTable(Seq(value))),
      Output.at(path.toString).withOverwrite(overwrite),
      ExportOptions.of(RAW)
    )
    intercept[InvalidOutputException](run(1, out, false))
    intercept[InvalidOutputException](run(1, folder, true))
    refusal(run(Terms.R, out, true)) should include("row 0, column 'scalar'")
    Files.readString(out) shouldBe "old"
    run(1, out, true)
    expect(out, RAW, Seq(bigEndian(1, 32)))
    folder.toFile.list shouldBe Array("out")
  }

  test("options that contradict each other are refused") {
    def contradiction(build: => Any) = intercept[IllegalArgumentException](build)
    contradiction(ExportOptions.of(PTAU))
    contradiction(ExportOptions.builder(RAW).compressed(true).build)
    contradiction(
      ExportOptions
        .builder(RAW)
        .group(G1)
        .toPointEncoding(PointEncoding.EIP2537)
        .compressed(true)
        .build
    )
    contradiction(ImportOptions.builder(PTAU).group(G1).build)
    contradiction(ImportOptions.builder(HEX).count(1).build)
    contradiction(
      ImportOptions.builder(RAW).group(G1).scalarEncoding(ScalarEncoding.MONTGOMERY).build
    )
  }

  test("every path may be on another file system") {
    spark.hadoopConfiguration.set("fs.other.impl", classOf[OtherFileSystem].getName)
    def importing(path: Path, format: Format) = {
      val out = newPath()
      zk.formats.importFrom(
        s"other://$path",
        Output.parquet(s"other://$out"),
        ImportOptions.of(format)
      )
      out
    }
    val values = (1 to 3000).map(bigEndian(_, 32))
    val text = newPath()
    val table = importing(file(values.flatten.toArray), RAW)
    zk.formats.exportTo(
      Table.parquet(s"other://$table"),
      Output.at(s"other://$text"),
      ExportOptions.of(HEX)
    )
    expect(exported(importing(text, HEX).toString, ExportOptions.of(RAW)), RAW, values)
    val blobs = newPath()
    Files.write(
      Files.createDirectories(blobs.resolve("a b")).resolve("c.bin"),
      new Array[Byte](131072)
    )
    Parquet.read(importing(blobs, BLOBS).toString).map(_.getString("name", 0)) shouldBe Seq(
      "a b/c.bin"
    )
  }
}

/** Local files under another scheme, so that they are reached through Hadoop. */
class OtherFileSystem extends RawLocalFileSystem {
  override def getUri: URI = URI.create("other:///")

  /** Hadoop's own status looks up the owner when it is asked, and only for the scheme file. */
  override def getFileStatus(path: HadoopPath): FileStatus = {
    val status = super.getFileStatus(path)
    new FileStatus(status.getLen, status.isDirectory, 1, 1, 0, makeQualified(path))
  }
}
