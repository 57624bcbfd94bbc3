package dev.zkspark.formats

import java.nio.file.Path

import scala.jdk.CollectionConverters._
import scala.util.Random

import org.apache.parquet.example.data.Group

import dev.zkspark.api.{Format, ImportOptions, InvalidOutputException, Output}
import dev.zkspark.cli.FolderCommands
import dev.zkspark.formats.SidecarFiles.{hex => _, _}
import dev.zkspark.testing.Parquet

/** Archives into tables, which are read back with parquet-java. */
class SidecarImportSuite extends FormatSuite with FolderCommands {
  private val Sidecars = ImportOptions.of(Format.SIDECARS)

  /** A row without its nulls. Bytes appear as their hash, to keep a failure's message short. */
  private type Row = Map[String, Any]

  private def digest(bytes: Array[Byte]) = java.util.Arrays.hashCode(bytes)

  private def value(row: Group, field: String): Any = field match {
    case "name" | "reason"     => row.getString(field, 0)
    case "slot" | "blob_index" => row.getLong(field, 0)
    case "cells" | "cell_proofs" =>
      val list = row.getGroup(field, 0)
      (0 until list.getFieldRepetitionCount("list")).map(list.getGroup("list", _)).map { entry =>
        Option.when(entry.getFieldRepetitionCount("element") > 0)(value(entry, "element"))
      }
    case _ => digest(row.getBinary(field, 0).getBytes)
  }

  private def fields(row: Group) = row.getType.getFields.asScala.map(_.getName).toSeq

  private def rows(table: Path): Seq[Row] = Parquet.read(table.toString).map { row =>
    fields(row).filter(row.getFieldRepetitionCount(_) > 0).map(f => f -> value(row, f)).toMap
  }

  private def schemas(table: Path) = Parquet.read(table.toString).map(fields(_).mkString(" ")).toSet

  private def common(name: String, block: Block, index: Int): Row = Map(
    "name" -> name,
    "slot" -> block.slot,
    "blob_index" -> index.toLong,
    "commitment" -> digest(block.commitment(index))
  )

  private def blobRow(name: String, block: Block, index: Int): Row =
    common(name, block, index) +
      ("blob" -> digest(block.blob(index))) + ("blob_proof" -> digest(block.proof(index)))

  private def cellRow(name: String, block: Block, index: Int, columns: Seq[Int]): Row = {
    def sparse(value: Int => Array[Byte]) =
      (0 until 128).map(column => Option.when(columns.contains(column))(digest(value(column))))
    common(name, block, index) +
      ("cells" -> sparse(block.cell(index, _))) + ("cell_proofs" -> sparse(block.proof(index, _)))
  }

  private final class Lenient(input: Path, options: ImportOptions = Sidecars) {
    val (out, bad) = (newPath(), newPath())
    val result = withoutFailedTasks(
      zk.formats
        .importFrom(input.toString, Output.parquet(s"$out"), Output.parquet(s"$bad"), options)
    )
    val reasons: Map[Any, String] = rows(bad).map(row => row("name") -> s"${row("reason")}").toMap
    result.rejected shouldBe reasons.size
    result.stats.rows shouldBe rows(out).size
  }

  private val (one, two, three) = (Block(1), Block(2), Block(3))

  test("an archive of all kinds gives one table") {
    val done = new Lenient(
      tree(
        "api/1.json" -> text(reply(Deneb(one, 0), Deneb(one, 1))),
        "base/0x09" -> gzip(text(archived(Deneb(two, 1)))),
        "base/0x0a" -> text(archived()),
        "base/lockfile" -> text("{}"),
        "blobs.ssz" -> sszList(Bare(two, 0)),
        "none.ssz" -> sszList(),
        "both" -> text(reply(Fulu(three, 127), Deneb(three, 0))),
        "gloas" -> Gloas(two, 3).ssz
      )
    )
    rows(done.out) should contain theSameElementsAs Seq(
      blobRow("api/1.json", one, 0),
      blobRow("api/1.json", one, 1),
      blobRow("base/0x09", two, 1),
      blobRow("both", three, 0),
      Map[String, Any]("name" -> "blobs.ssz", "blob" -> digest(two.blob(0)))
    ) ++ (0 to 1).flatMap { i =>
      Seq(cellRow("both", three, i, Seq(127)), cellRow("gloas", two, i, Seq(3)) - "commitment")
    }
    schemas(done.out) shouldBe Set(
      "name slot blob_index blob commitment blob_proof cells cell_proofs"
    )
    done.result.header.asScala shouldBe Map("empty" -> 2L, "skipped" -> 1L, "rejected" -> 0L)
  }

  test("the table has only the columns that a file has") {
    def columns(entry: Entry) = schemas(new Import(file(entry.ssz), Sidecars).out).mkString
    columns(Bare(one, 0)) shouldBe "name blob"
    columns(Deneb(one, 0)) shouldBe "name slot blob_index blob commitment blob_proof"
    columns(Gloas(one, 0)) shouldBe "name slot blob_index cells cell_proofs"
  }

  test("columns are joined by their block, in whatever files they lie, and however often") {
    val random = new Random(3)
    // The first two compete for one slot.
    val blocks = Seq(Block(7, 1, 3), Block(7, 2, 1)) ++ (8 to 11).map(Block(_, blobs = 20))
    val present = blocks.map(_ -> random.shuffle((0 until 128).toList).take(64)).toMap
    val columns = blocks.flatMap(block => present(block).map(Fulu(block, _)))
    val files = random.shuffle(columns ++ columns.take(70)).grouped(7).zipWithIndex.map {
      case (some, i) => s"$i" -> (if (i % 4 == 0) text(reply(some: _*)) else sszList(some: _*))
    }
    rows(new Import(tree(files.toSeq: _*), Sidecars).out).map(_ - "name") should
      contain theSameElementsAs blocks.flatMap { block =>
        (0 until block.blobs).map(cellRow("", block, _, present(block)) - "name")
      }
  }

  test("cells that contradict each other are left out, and their files named") {
    def flipped(column: Int, at: Int) = {
      val bytes = Fulu(one, column).ssz
      bytes.updated(at, (bytes(at) ^ 1).toByte)
    }
    val (firstCell, secondCommitment) = (356, 356 + 2 * 2048 + 48)
    val root = tree(
      "0" -> flipped(0, secondCommitment),
      "1-4" -> sszList((1 to 4).map(Fulu(one, _)): _*),
      "4" -> flipped(4, firstCell),
      "5" -> Fulu(one.copy(blobs = 1), 5).ssz,
      "tie/0" -> Gloas(two.copy(blobs = 1), 0).ssz,
      "tie/1" -> Gloas(two, 1).ssz
    )
    val done = new Lenient(root)
    rows(done.out) should contain theSameElementsAs Seq(
      cellRow("0", one, 0, 0 to 3),
      cellRow("1-4", one, 1, 1 to 4),
      cellRow("tie/1", two, 1, Seq(1)) - "commitment"
    )
    done.reasons.keySet shouldBe Set("0", "1-4", "4", "5", "tie/0", "tie/1")
    done.reasons("0") should startWith("for blob 1 of slot 1, column 0 disagrees")
    done.reasons("4") shouldBe "for blob 0 of slot 1, column 4 differs from its copy in 1-4"
    refused(root.resolve("tie"), Sidecars) should (include("tie/0: for blob 0") and include(
      "--rejects"
    ))
  }

  test("a bad file gives no row and no column, though it starts well") {
    val root = tree(
      "good" -> Bare(one, 0).ssz,
      "x/cut" -> text(reply(Deneb(two, 0), Deneb(two, 1)).dropRight(100)),
      "x/columns" -> sszList(Fulu(three, 0), Fulu(three, 1)).init
    )
    val done = new Lenient(root)
    rows(done.out).map(_("name")) shouldBe Seq("good")
    schemas(done.out) shouldBe Set("name blob")
    done.reasons.keySet shouldBe Set("x/cut", "x/columns")
    refused(root.resolve("x/cut"), Sidecars) should include("the JSON ends too soon")
    new Lenient(root.resolve("x")).out.toFile.list should contain("part-00000.parquet")
    refused(tree("lockfile" -> text("{}")), Sidecars) should include("no file of sidecars")
  }

  test("blobs may be set aside too, and one file may have any name") {
    val blobs = ImportOptions.of(Format.BLOBS)
    val done = new Lenient(tree("a.bin" -> one.blob(0).init, "b.bin" -> one.blob(1)), blobs)
    rows(done.out) shouldBe Seq(Map("name" -> "b.bin", "blob" -> digest(one.blob(1))))
    done.reasons shouldBe Map("a.bin" -> "the file has 131071 bytes, but a blob has 131072")
    for (content <- Seq(one.blob(0), text(s"0x${hex(one.blob(0))}\n"))) {
      rows(new Import(file(content), blobs).out).map(_("blob")) shouldBe Seq(digest(one.blob(0)))
    }
    // Half a blob in hex is as long as a whole one in binary.
    refused(Format.BLOBS, text(hex(one.blob(0)).take(131072))) should include("131072 hex digits")
    rows(new Lenient(file(Array(1)), blobs).out) shouldBe empty
  }

  test("the rejects keep clear of the archive and of the output") {
    val (root, out) = (tree("a" -> Bare(one, 0).ssz), newPath())
    def run(rejects: Path, options: ImportOptions) = zk.formats
      .importFrom(
        s"$root",
        Output.parquet(s"$out"),
        Output.parquet(s"$rejects").withOverwrite(true),
        options
      )
    for (place <- Seq(root, root.resolve("bad"), out, out.resolve("bad"))) {
      intercept[InvalidOutputException](run(place, Sidecars))
    }
    intercept[IllegalArgumentException](run(newPath(), ImportOptions.of(Format.PTAU)))
    root.toFile.list shouldBe Array("a")
  }

  test("the command reports its rows and rejects") {
    val home = tree("in/a" -> Deneb(one, 0).ssz, "in/b" -> text("<html>"))
    val line = s"import sidecars $home/in --out $home/t"
    run(home, line)._1 shouldBe 3
    val result = json(home, s"$line --rejects $home/bad")
    Seq("rows", "rejected").map(result.get(_).asInt) shouldBe Seq(1, 1)
    rows(home.resolve("bad")).map(_("name")) shouldBe Seq("b")
    run(home, s"import hex $home/in/b --out $home/u --rejects $home/v")._1 shouldBe 2
  }
}
