package dev.zkspark.table

import dev.zkspark.api.Group.G1
import dev.zkspark.api.{InvalidInputException, KzgColumn, KzgOptions, MsmOptions, Output, Table}
import dev.zkspark.cli.FolderCommands
import dev.zkspark.job.kzg.Ckzg
import dev.zkspark.testing.{Parquet, Terms}
import java.nio.file.attribute.FileTime
import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.TaskContext
import org.apache.spark.sql.SparkSession

/** Tables that are replaced while a job reads them. */
class ChangedInputSuite extends TableSuite with FolderCommands {
  private val terms = Terms.random(G1, 16)
  private lazy val folder = Files.createDirectory(newPath())

  private def noticesEachChange(file: Path, command: String): Unit = withClue(command) {
    noticesEachChangeIn(file)(out => run(folder, command.replace("OUT", out.toString)))
  }

  /** Touches the file at each of the tasks' looks at it in turn, until they take no more. */
  private def noticesEachChangeIn(file: Path)(job: Path => (Int, String)): Unit = {
    def refuses(look: Int): Boolean = {
      val (looks, out) = (new AtomicInteger, newPath())
      RemoteFileSystem.looking = path =>
        if (path == file.toString && TaskContext.get() != null && looks.incrementAndGet() == look) {
          Files.setLastModifiedTime(
            file,
            FileTime.fromMillis(Files.getLastModifiedTime(file).toMillis + 1000)
          )
        }
      val (status, output) =
        try withoutFailedTasks(job(out))
        finally RemoteFileSystem.looking = _ => ()
      withClue(s"at look $look, $output") {
        status shouldBe (if (looks.get >= look) 3 else 0)
        if (status == 3) {
          output should include("changed while it was being read")
          Files.exists(out) shouldBe false
        }
      }
      status == 3
    }
    Iterator.from(1).takeWhile(refuses).size should be >= 2
  }

  private def table(rows: Seq[Parquet.Row]): Path = Paths.get(write(rows), "part-0.parquet")

  test("every job notices, whenever it happens") {
    val keyed = Terms.indexed(terms.map(_.row + ("key" -> 1L)))
    val (sorted, shuffled) = (table(keyed), table(keyed.reverse))
    Seq(
      "msm --group g1 --input IN",
      "msm --group g1 --input IN --by key --out OUT",
      s"msm --group g1 --points IN --scalars $sorted",
      s"msm --group g1 --points $sorted --scalars IN",
      s"msm --group g1 --points IN --scalars $sorted --by key --out OUT",
      s"msm --group g1 --points $sorted --scalars IN --by key --out OUT",
      "fft --input IN --partitions 2 --out OUT",
      "fft --input IN --by key --out OUT",
      s"fk20 --powers IN --input $sorted --by key --cell-size 4 --out OUT",
      s"fk20 --powers $sorted --input IN --by key --cell-size 4 --out OUT",
      "export raw --input IN --out OUT"
    ).foreach(command => noticesEachChange(sorted, command.replace(" IN", s" ${remote(sorted)}")))
    // All jobs share the shuffle that sorts rows: of points or of scalars, with keys or without.
    Seq(
      s"msm --group g1 --points ${remote(shuffled)} --scalars $sorted",
      s"fft --input ${remote(shuffled)} --partitions 2 --out OUT",
      s"fft --input ${remote(shuffled)} --by key --out OUT"
    ).foreach(noticesEachChange(shuffled, _))
  }

  test("so do those that read blobs, or other tools' files") {
    val blobs = table(Seq(Map("blob" -> Ckzg.zero.blob)))
    // The command would check its setup anew for each change.
    val (setup, cells) = (Ckzg.setup(spark), KzgOptions.emit(KzgColumn.CELLS).build)
    noticesEachChangeIn(blobs) { out =>
      try {
        zk.proofs.kzg(setup, Table.parquet(remote(blobs)), Output.parquet(out.toString), cells)
        (0, "")
      } catch { case e: InvalidInputException => (3, e.getMessage) }
    }
    val raw = Files.write(newPath(), new Array[Byte](64))
    noticesEachChange(raw, s"import raw ${remote(raw)} --out OUT")
    val hex = Files.writeString(newPath(), "0x01\n0x02\n")
    noticesEachChange(hex, s"import hex ${remote(hex)} --out OUT")
  }

  test("a DataFrame's files are watched too") {
    val file = table(terms.map(_.row))
    val rows = SparkSession.builder().master(spark.master).getOrCreate().read.parquet(remote(file))
    def sum = zk.msm(Table.of(rows), MsmOptions.of(G1)).hex
    sum shouldBe Terms.hex(G1, terms)
    RemoteFileSystem.looking =
      _ => if (TaskContext.get() != null) Files.setLastModifiedTime(file, FileTime.fromMillis(0))
    try refusal(sum) should include("changed while")
    finally RemoteFileSystem.looking = _ => ()
  }

  test("a local file is not mistaken for another of its length and time") {
    val (file, other) = (table(terms.map(_.row)), table(terms.reverse.map(_.row)))
    val columns = Columns.NONE.withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    val scan = open(file).scan(columns)
    val time = Files.getLastModifiedTime(file)
    Files.write(file, Files.readAllBytes(other).padTo(Files.size(file).toInt, 0.toByte))
    Files.setLastModifiedTime(file, time)
    problem(read(scan.inStorageOrder(ranges(0 -> 16)), columns)).cause should include("changed")
  }
}
