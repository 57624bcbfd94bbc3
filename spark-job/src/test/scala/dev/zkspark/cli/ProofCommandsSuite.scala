package dev.zkspark.cli

import dev.zkspark.testing.Terms
import dev.zkspark.api.KzgColumn
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.job.bench.{ArchiveTable, BlobTable, FftTable}
import dev.zkspark.job.fft.Definition.random
import dev.zkspark.job.fk20.Division
import dev.zkspark.job.kzg.{BlobSuite, Ckzg, KzgRole}
import dev.zkspark.job.kzg.Ckzg.g2
import dev.zkspark.job.kzg.Ckzg.lagrange
import dev.zkspark.job.kzg.Ckzg.monomial
import dev.zkspark.job.kzg.Ckzg.openedInDomain
import dev.zkspark.job.kzg.Ckzg.sparse
import dev.zkspark.job.kzg.Ckzg.text
import dev.zkspark.job.kzg.Ckzg.withElement
import dev.zkspark.testing.Parquet
import dev.zkspark.testing.Terms.R
import java.nio.file.{Files, Path, Paths}
import java.util.OptionalLong
import org.apache.hadoop.fs.{Path => HadoopPath}
import org.apache.spark.api.java.JavaSparkContext
import scala.jdk.CollectionConverters._

/** The commands kzg and fk20, their benchmarks, and the page that teaches them. */
class ProofCommandsSuite extends BlobSuite with FolderCommands {
  private lazy val home = Files.createDirectory(newPath())
  private lazy val blobs = write(rowsOf(Seq(sparse)))

  private lazy val cluster =
    new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())

  private def commit(setup: Any, input: String = blobs, out: Path = newPath()) =
    s"kzg --setup $setup --input $input --out $out --emit commitment"

  private def requireFailure(line: String, status: Int, cause: String): Unit = {
    val (found, message) = run(home, line)
    withClue(s"$line: $message")(found shouldBe status)
    message should include(cause)
  }

  test("the page's commands take a folder of blobs to c-kzg's proofs, and polynomials to theirs") {
    val folder = Files.createDirectory(newPath())
    val archive = Files.createDirectories(folder.resolve("archive/1"))
    Files.write(archive.resolve("a.bin"), openedInDomain.blob)
    Files.write(archive.resolve("b.bin"), withElement(2111, R))
    Files.writeString(archive.resolve("c.txt"), "0x" + hex(sparse.blob))
    val savedOnWindows = 0xfeff.toChar.toString + Files.readString(Ckzg.file).replace("\n", "\r\n")
    Files.writeString(folder.resolve("trusted_setup.txt"), savedOnWindows)
    val polynomials = Seq(random(32, 1), random(32, 2))
    Parquet.write(folder.resolve("coefficients"), Seq(Division.rows(polynomials)))

    val page = Files.readAllLines(Paths.get("../docs/kzg.md")).asScala.toSeq.map(_.trim)
    val results = page.collect { case s"./submit.sh $line" =>
      line.takeWhile(_ != ' ') -> json(folder, line)
    }.toMap

    Seq("rows", "rejected").map(results("kzg").get(_).asInt) shouldBe Seq(2, 1)
    val proofs = folder.resolve("proofs").toString
    Parquet.read(proofs).map(_.getString("name", 0)) shouldBe Seq("1/a.bin", "1/c.txt")
    requireSamples(
      proofs,
      Seq(openedInDomain, sparse),
      "commitment",
      "versioned_hash",
      "cell_proofs"
    )
    val reason = Parquet.read(folder.resolve("bad").toString).head.getString("reason", 0)
    page.mkString should include(s"`$reason`")
    Seq("rows", "keys").map(results("fk20").get(_).asInt) shouldBe Seq(64, 2)
    Division
      .written(folder.resolve("openings").toString) shouldBe Division.expected(polynomials, 16, 5)
  }

  test("a setup that is not one for blobs is bad input, by name") {
    for (
      (content, cause) <- Seq(
        text(monomial, g2, lagrange) -> "g1_lagrange and g1_monomial are swapped",
        text(lagrange.take(8), g2) -> "g1_lagrange has 8 points, but blobs need 4096",
        "<html>" -> "line 1: expected the number of"
      )
    ) {
      val file = Files.writeString(newPath(), content)
      requireFailure(commit(file), 3, s"$file: $cause")
    }
    requireFailure(commit("absent.txt"), 3, "absent.txt does not exist")
    requireFailure(commit(home), 3, "it is a folder")
  }

  test("a bad blob is status 3, and the output that was to be replaced survives") {
    val input = write(Seq(Map("data" -> sparse.blob), Map("data" -> withElement(17, R))))
    val out = Paths.get(write(rowsOf(Seq(sparse))))
    val line = commit(Ckzg.file, input, out) + " --blob-column data --overwrite"
    requireFailure(line, 3, "row 1, column 'data': element 17 is not below")
    requireSamples(out.toString, Seq(sparse), "blob")
  }

  test("wrong usage is status 2") {
    val fk20 = "fk20 --powers p --input t --by key --out o"
    requireFailure(commit("s") + ",cell_proof", 2, "but not 'cell_proof'")
    requireFailure("kzg --setup s --input t --out o", 2, "--emit")
    requireFailure("kzg --setup s --input t --emit blob", 2, "--emit needs --out")
    requireFailure("kzg --setup s --input t --verify proofs", 2, "but not 'proofs'")
    requireFailure(commit("s") + " --column hash=h", 2, "but not 'hash'")
    requireFailure(commit("s") + ",blob --column commitment=Blob", 2, "cannot both be named")
    requireFailure(s"$fk20 --cell-size 3", 2, "power of two")
    requireFailure(s"$fk20 --cell-size 4 --root 3", 2, "7 or 5")
    requireFailure("bench kzg --log-size 25", 2, "--log-size")
    requireFailure("bench fk20 --log-size 1 --cell-size 4096", 2, "--cell-size")
  }

  test("the benchmarks give a checked result for each size and list") {
    def results(line: String, fields: String*) =
      json(home, s"bench $line --runs 1").get("results").asScala.toSeq.map { result =>
        result.get("median_ms").asDouble should be > 0.0
        fields.map(result.get(_).asText).mkString(" ")
      }
    val all = KzgColumn.values.mkString(",").toLowerCase
    results(
      s"kzg --log-size 1 --emit $all --emit commitment",
      "name",
      "group",
      "emit",
      "checked"
    ) shouldBe
      Seq(s"kzg null $all true", "kzg null commitment true")
    results("kzg-verify --log-size 2 --bad-one-in 2", "bad_one_in", "checked") shouldBe Seq(
      "2 true"
    )
    results("kzg-recover --log-size 0", "name", "checked") shouldBe Seq("kzg-recover true")
    results(
      "fk20 --log-size 0,2 --coefficients 32",
      "name",
      "log_size",
      "cell_size",
      "root",
      "checked"
    ) shouldBe
      Seq("fk20 0 16 5 true", "fk20 2 16 5 true")
  }

  test("the check of bench fft-job fails a table that is not the transform") {
    val table = new FftTable(Terms.Scalars, 3, newPath().toString)
    table.generate(cluster)
    table.hasTransformAt(cluster, table.path) shouldBe false
  }

  test("the check of bench kzg-verify fails unless exactly the damaged rows are rejected") {
    def table(indexes: Long*) = write(indexes.map(index => Map("index" -> index)))
    def isSorted(out: String, rejects: String) = ArchiveTable.isSorted(cluster, out, rejects, 4, 2)
    isSorted(table(1, 3), table(0, 2)) shouldBe true
    isSorted(table(1, 2), table(0, 3)) shouldBe false
    isSorted(table(1), table(0, 2)) shouldBe false
  }

  test("the benchmark's check fails each column of another blob's output") {
    val table = BlobTable.generate(cluster, new HadoopPath(newPath().toUri), 0)
    val input = write(Seq(Map("index" -> 0L, "z" -> sparse.z, "blob" -> sparse.blob)))
    val out = prove(input, emit(KzgColumn.values.toSeq: _*))
    for (product <- Ckzg.Products) {
      def wrong = table.wrongColumns(cluster, out, Seq(product).asJava)
      if (Seq(KzgRole.VERSIONED_HASH, KzgRole.BLOB_PROOF).contains(product))
        intercept[Exception](wrong).getMessage should
          include(s"did not give the expected ${product.column}")
      else wrong.asScala should contain(product.column)
    }
  }
}
