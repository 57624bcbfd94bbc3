package dev.zkspark.cli

import dev.zkspark.api.Output
import dev.zkspark.curve.Curve
import dev.zkspark.job.bench.{CircuitFiles, ProofCheck, SyntheticCircuit}
import dev.zkspark.testing.Parquet
import java.nio.file.Files
import java.nio.file.StandardCopyOption.REPLACE_EXISTING
import org.apache.spark.api.java.JavaSparkContext
import scala.jdk.CollectionConverters._
import scala.util.Using

/** The command bench groth16, whose check must be able to fail. */
class BenchGroth16Suite extends FolderCommands {
  private val command = "bench groth16 --curve bn254 --log-size 2 --runs 1 --keep kept"
  private lazy val home = Files.createDirectory(newPath())
  private lazy val result = json(home, command)
  private lazy val kept = { result; home.resolve("kept/bn254-2") }

  test("it times 32 checked proofs") {
    val row = result.get("results").get(0)
    Seq("name", "curve", "log_size", "checked").map(row.get(_).asText) shouldBe
      Seq("groth16", "bn254", "2", "true")
    result.get("rows").asInt shouldBe 32
    run(home, "bench groth16 --log-size 1")._1 shouldBe 2
  }

  test("its check fails a table with any fault, or with proofs that it has seen") {
    val zkey = kept.resolve("insecure.zkey").toString
    val proofs = newPath().toString
    Using.resource(zk.groth16.open(zkey))(
      _.proveAll(s"$kept/witness-00[01].wtns", Output.parquet(proofs))
    )
    val columns = Seq("name", "proof", "public")
    val rows = Parquet.read(proofs).map(row => columns.map(c => c -> row.getString(c, 0)).toMap)
    def check() = new ProofCheck(
      new JavaSparkContext(spark),
      new SyntheticCircuit(Curve.BN254, 2, 2, 1),
      2,
      zkey
    )
    def faults(table: Seq[Map[String, String]]) = check().faults(write(table)).asScala

    faults(rows) shouldBe empty
    faults(rows.take(1)) shouldBe Seq("number of rows")
    for (column <- columns) {
      faults(rows.updated(1, rows(1).updated(column, rows.head(column)))) shouldBe Seq(column)
    }
    faults(
      rows.zip(rows.reverse).map { case (row, other) => row + ("proof" -> other("proof")) }
    ) shouldBe Seq("proof", "proof")
    val once = check()
    Seq.fill(2)(once.faults(proofs).size) shouldBe Seq(0, 2)
  }

  test("a valid proof of another witness is status 1") {
    val Seq(first, second) =
      Seq(0, 1).map(i => kept.resolve(CircuitFiles.witnessName(i))): @unchecked
    Files.copy(first, second, REPLACE_EXISTING)
    val (status, message) = run(home, command)
    status shouldBe 1
    message should include("did not give the expected proof, public")
  }
}
