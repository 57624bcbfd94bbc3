package dev.zkspark.cli

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Order
import dev.zkspark.cuda.CudaBackend
import dev.zkspark.job.fft.Definition
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import java.io.{PrintWriter, StringWriter}
import java.nio.file.Files
import org.apache.spark.SparkContext
import scala.jdk.CollectionConverters._

class CommandLineSuite extends SparkSuite {
  private val terms = Terms.random(G1, 20)
  private lazy val table = write(terms.map(_.row))

  private case class Run(status: Int, out: String, err: String) {
    def json: JsonNode = {
      withClue(err)(status shouldBe 0)
      out.linesIterator should have size 1
      new ObjectMapper().readTree(out)
    }

    def result: String = json.get("result").asText

    def message(expectedStatus: Int): String = {
      withClue(err)(status shouldBe expectedStatus)
      out shouldBe empty
      val lines = err.linesIterator.filterNot(_.contains("using the CPU")).toSeq
      lines should have size 1
      lines.head
    }
  }

  private def run(line: String, context: => SparkContext = spark): Run = {
    val (out, err) = (new StringWriter, new StringWriter)
    val args = line.split(' ').filter(_.nonEmpty)
    val status = Main.run(args, () => context, new PrintWriter(out), new PrintWriter(err))
    Run(status, out.toString, err.toString)
  }

  private def withoutSpark(line: String) = run(line, fail("Spark was started"))

  test("msm prints one object, and writes the same to the report") {
    val report = newPath()
    val done = run(s"msm --group g1 --input $table --device cpu --report $report")
    done.result shouldBe Terms.hex(G1, terms)
    done.json.get("device").asText shouldBe "cpu"
    done.json.get("rows").asLong shouldBe 20
    assert(done.json.get("seconds").isNumber)
    done.json.get("task_seconds").fieldNames.asScala.toSeq shouldBe Seq("read", "compute", "write")
    done.err shouldBe empty
    Files.readString(report) shouldBe done.out
  }

  test("doctor shows the one executor of local mode, with its checks") {
    val Seq(executor) = run("doctor --device cpu").json.get("executors").asScala.toSeq
    executor.get("executor").asText shouldBe "driver"
    executor.get("memory_bytes").asLong shouldBe Runtime.getRuntime.maxMemory
    executor
      .get("checks")
      .fieldNames
      .asScala
      .toSeq should contain allOf ("msm_g2", "fft", "fk20", "bn254_msm_g2", "bn254_fk20")
  }

  test("a report may not damage a table") {
    for ((input, report) <- Seq(table -> "report.json", s"$table/*" -> "part-0.parquet")) {
      run(s"msm --group g1 --input $input --report $table/$report").message(2) should
        include("--report")
    }
    Parquet.read(table) should have size 20
  }

  test("the options for columns and encodings reach the reader") {
    val points = write(Terms.indexed(terms.map(term => Map("P" -> term.pointRow("point")))))
    val scalars = write(terms.zipWithIndex.reverse.map { case (term, position) =>
      Map("s" -> (term.scalar + Terms.R).toString, "at" -> position.toLong)
    })
    run(
      s"msm --group G1 --points $points --scalars $scalars --point-column p --scalar-column s" +
        " --index-column at --scalar-encoding decimal --reduce-scalars --gpu-memory 2g"
    ).result shouldBe Terms.hex(G1, terms)
  }

  test("msm --by reports its keys") {
    val input = write(terms.zipWithIndex.map { case (term, row) => term.row + ("k" -> row % 3L) })
    val out = newPath().toString
    run(s"msm --group g1 --input $input --by k --out $out").json.get("keys").asInt shouldBe 3
    Parquet.read(out) should have size 3
  }

  test("an existing output is refused, survives a failure, and is replaced on request") {
    val out = newPath()
    val first = run(s"generate --group g1 --rows 10 --out $out").result
    run(s"generate --group g1 --rows 11 --out $out").message(2) should include("--overwrite")
    run(s"msm --group g1 --input $table --by absent --out $out --overwrite").message(3)
    run(s"msm --group g1 --input $out --by index --out $out --overwrite").message(2)
    run(s"msm --group g1 --input $out").result shouldBe first
    val second = run(s"generate --group g1 --rows 11 --out $out --overwrite").result
    second should not be first
    run(s"msm --group g1 --input $out").result shouldBe second
  }

  test("bad input is status 3") {
    val path = write(Seq(terms.head.row, terms.head.row + ("point" -> Terms.OffCurve)))
    withoutFailedTasks(run(s"msm --group g1 --input $path")).message(3) should
      include("part-0.parquet, row 1, column 'point'")
  }

  test("any other failure is status 1") {
    run(s"bench msm-job --input $table --expect 0x00").message(1) should include("expected result")
  }

  test("a result that cannot be printed is status 1, and is in the message") {
    val (closed, err) = (new PrintWriter(new StringWriter), new StringWriter)
    closed.close()
    val args = Array("msm", "--group", "g1", "--input", table)
    Main.run(args, () => spark, closed, new PrintWriter(err)) shouldBe 1
    err.toString should include(Terms.hex(G1, terms))
  }

  test("without a GPU, auto says that it takes the CPU, and gpu is status 4") {
    assume(CudaBackend.whyUnavailable.isPresent)
    run(s"msm --group g1 --input $table").err should include("using the CPU")
    run(s"msm --group g1 --input $table --device gpu").message(4) should include("--device cpu")
  }

  test("demo checks its answer and leaves nothing behind") {
    val scratch = newPath()
    val done = run(s"demo --rows 100 --scratch $scratch")
    done.result shouldBe done.json.get("expected").asText
    done.json.get("rows").asInt shouldBe 100
    scratch.toFile.list shouldBe empty
  }

  test("bench msm gives one checked result for each size and variant") {
    val results = run(
      "bench msm --log-size 0,4 --runs 1 --batch 3 --scalars random,equal,ones,64-bit"
    ).json.get("results").asScala.toSeq
    results.map(_.get("log_size").asInt) shouldBe Seq(0, 0, 0, 0, 4, 4, 4, 4)
    assert(results.forall(each => each.get("checked").asBoolean && each.get("group").isNull))
    val g2 = run("bench msm --group g2 --log-size 3 --runs 1 --points equal --precompute")
    g2.json.at("/results/0/group").asText shouldBe "g2"
  }

  test("bench msm-job times a table of its own, or a given one") {
    val expected = Terms.hex(G1, terms)
    for (source <- Seq("--log-size 4", s"--input $table --expect $expected")) {
      val result = run(s"bench msm-job $source --runs 1 --check curve").json.at("/results/0")
      result.get("name").asText shouldBe "msm-job"
      result.get("log_size").asInt shouldBe 4
      result.get("median_ms").asDouble should be > 0.0
    }
  }

  test("every option of fft reaches the job") {
    val fft = Definition(None, inverse = true, 5, 0xabc, Order.NATURAL, Order.BIT_REVERSED)
    val values = Definition.random(11)
    val input = write(Terms.indexed(fft.rows(values)).map(_ + ("k" -> 1L)))
    val out = newPath().toString
    val line = s"fft --input $input --out $out --overwrite --inverse --root 5 --size 16" +
      " --output-order bit-reversed --verify --partitions 2"
    for (
      (more, field, count) <- Seq(("--coset 0xAbc", "size", 16), ("--coset 2748 --by k", "keys", 1))
    ) {
      val json = run(s"$line $more").json
      (json.get(field).asInt, json.get("rows").asInt) shouldBe (count, 11)
      Parquet.read(out).map(fft.written) shouldBe fft.expected(values.padTo(16, BigInt(0)))
    }
  }

  test("the FFT benchmarks check their results, over scalars and points") {
    for (name <- Seq("fft --batch 3", "fft-job --partitions 2"); group <- Seq("", "--group g2")) {
      val result = run(s"bench $name $group --log-size 3 --runs 1").json.get("results").get(0)
      result.get("name").asText shouldBe name.split(' ').head
      result.get("group").isNull shouldBe group.isEmpty
      assert(result.get("checked").asBoolean)
    }
  }

  test("help and version print text without Spark") {
    withoutSpark("--help").out should (include("generate") and include("bench"))
    withoutSpark("msm --help").out should include("--scalars-from")
    withoutSpark("bench msm --help").out should include("--log-size")
    withoutSpark("--version").out should startWith("zkspark ")
  }

  private val wrongUsage = Seq(
    "" -> "subcommand",
    "bench" -> "subcommand",
    "fft --input t --out o --point-encoding le" -> "need --group",
    "fft --input t --out o --point-column p" -> "need --group",
    "msm --input t" -> "--group",
    "msm --group g3 --input t" -> "g3",
    "msm --group g1" -> "--input",
    "msm --group g1 --input t --points p --scalars s" -> "either",
    "msm --group g1 --input t --prefix" -> "--points",
    "msm --group g1 --input t --by k" -> "--out",
    "msm --group g1 --input t --window-bits 23" -> "2 to 22",
    "msm --group g1 --input t --gpu-memory 4" -> "unit",
    "msm --group g1 --input t --master local" -> "belongs before the command",
    "--device cpu demo" -> "belongs after the command",
    "generate --group g1 --rows -1 --out t" -> "--rows",
    "fft --input t" -> "--out",
    "fft --input t --out o --coset 0" -> "above zero",
    s"fft --input t --out o --coset 0x${Terms.R.toString(16)}" -> "below the group order",
    "fft --input t --out o --coset ff" -> "0x",
    "fft --input t --out o --root 3" -> "7 or 5",
    "fft --input t --out o --size 12" -> "power of two",
    "fft --input t --out o --size 8589934592" -> "4294967296",
    "fft --input t --out o --size 8 --input-order bit-reversed" -> "natural order",
    "fft --input t --out o --output-order reversed" -> "bit-reversed",
    "fft --input t --out o --by k --index-column none" -> "index",
    "fft --input t --out o --partitions 0" -> "partitions",
    "bench fft --log-size 30 --batch 2" -> "--log-size",
    "bench msm --log-size 31" -> "--log-size"
  )

  for ((line, hint) <- wrongUsage) {
    test(s"wrong usage is status 2, without Spark: '$line'") {
      withoutSpark(line).message(2) should include(hint)
    }
  }
}
