package dev.zkspark.api

import dev.zkspark.api.Group.G1
import dev.zkspark.job.fft.Definition
import dev.zkspark.testing.Terms
import org.apache.spark.sql.DataFrame
import org.apache.spark.sql.functions.lit
import scala.util.Using

/** Each input may be Parquet files or a DataFrame, and so may each output. */
class MixSuite extends FrameSuite {
  private val values = terms.map(_.scalar)
  private lazy val bases = forms(points(terms))
  private lazy val weights = forms(scalars(values).withColumn("k", lit(1)))

  private def forms(data: DataFrame): Seq[Table] = {
    val path = newPath().toString
    data.write.parquet(path)
    Seq(Table.parquet(path), Table.of(data))
  }

  private def bothGive(expected: Seq[Seq[Any]])(toTable: Output => Any, toFrame: => FrameResult) = {
    val out = newPath().toString
    toTable(Output.parquet(out))
    rows(session.read.parquet(out)) should contain theSameElementsAs expected
    drain(toFrame) shouldBe expected
  }

  test("msm and msmBy") {
    for (p <- bases; s <- weights) {
      zk.msm(p, s, g1).hex shouldBe Terms.hex(G1, terms)
      bothGive(Seq(Seq(1, sum(terms))))(zk.msmBy("k", p, s, _, g1), zk.msmBy("k", p, s, g1))
    }
  }

  test("fft and fftBy") {
    val fft = Definition()
    val options = fft.options.build
    val expected = fft.expected(values).map { case (index, value) => Seq[Any](index, value) }
    for (s <- weights) {
      bothGive(expected)(zk.fft(s, _, options), zk.fft(s, options))
      bothGive(expected.map(1 +: _))(zk.fftBy("k", s, _, options), zk.fftBy("k", s, options))
    }
  }

  test("fk20") {
    // X^2, divided by any X^2 - c, gives 1, whose commitment is the first power.
    val square = scalars(Seq(0, 0, 1, 0).map(BigInt(_))).withColumn("k", lit(1))
    val first = sum(Seq(terms.head.copy(scalar = 1)))
    val options = Fk20Options.cellSize(2).build
    for (p <- bases; s <- forms(square)) {
      bothGive(Seq.tabulate(4)(Seq[Any](1, _, first)))(
        zk.proofs.fk20("k", p, s, _, options),
        zk.proofs.fk20("k", p, s, options)
      )
    }
  }

  test("export, and import again") {
    for (s <- weights) {
      val (file, table) = (newPath().toString, newPath().toString)
      zk.formats.exportTo(s, Output.at(file), ExportOptions.of(Format.RAW))
      zk.formats.importFrom(file, Output.parquet(table), ImportOptions.of(Format.RAW))
      rows(session.read.parquet(table).sort("index")).map(_(1)) shouldBe
        values.map(value => hex(Terms.bytes(value)))
    }
  }

  test("results say what the job did") {
    val stats = "stats=JobStats\\[curve=bls12-381, device=CPU, rows=32, executorsUsed=1," +
      " gpusUsed=0, readTime=\\d+ ms, computeTime=\\d+ ms, writeTime=\\d+ ms]]"
    val cpu = ZkSpark.builder(session).device(Device.CPU).build
    val (s, padded) = (weights.head, FftOptions.overScalars.size(64).build)
    def out = Output.at(newPath().toString)
    cpu.fft(s, out, padded).toString should fullyMatch regex s"FftResult\\[size=64, $stats"
    cpu.msmBy("k", bases.head, s, out, g1).toString should
      fullyMatch regex s"KeyedResult\\[keys=1, $stats"
    cpu.formats.exportTo(s, out, ExportOptions.of(Format.RAW)).toString should
      fullyMatch regex s"ExportResult\\[bytes=1024, $stats"
    val closed = Using.resource(cpu.fft(s, padded))(identity)
    closed.toString should
      fullyMatch regex s"FrameResult\\[rows=64, columns=\\[index, scalar], $stats"
    Using.resource(cpu.cacheBases(bases.head, g1))(_.toString) shouldBe
      "CachedBases[size=32, group=G1, curve=bls12-381]"
  }
}
