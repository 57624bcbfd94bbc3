package dev.zkspark.api

import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.job.fft.Definition
import dev.zkspark.testing.{Term, Terms}
import java.math.BigDecimal
import java.nio.file.{Files, Paths}
import org.apache.spark.SparkException
import org.apache.spark.sql.functions.{col, expr, lit, when}
import org.apache.spark.sql.{DataFrame, Row}

class FrameInputSuite extends FrameSuite {
  private val plain = FftOptions.overScalars.build
  private val values = terms.map(_.scalar)

  private def both(of: Seq[Term], partitions: Int = 3) = frame(
    "index long, point binary, scalar binary",
    of.zipWithIndex.map { case (term, i) => Row(i.toLong, point(term), Terms.bytes(term.scalar)) },
    partitions
  )

  private def spoil(data: DataFrame, column: String, index: Int, value: Any) =
    Table.of(
      data.withColumn(column, when(col("index") === index, lit(value)).otherwise(col(column)))
    )

  test("an MSM of one DataFrame, however it and the work are divided") {
    for ((group, partitions, tasks) <- Seq((G1, 1, 5), (G1, 40, 3), (G2, 3, 1))) {
      val own = Terms.random(group, 32)
      val options = MsmOptions.builder(group).baseGroups(tasks).windowGroups(2).build
      zk.msm(Table.of(both(own, partitions).drop("index")), options).hex shouldBe Terms.hex(
        group,
        own
      )
    }
    zk.msm(Table.of(both(terms).limit(0)), g1).hex shouldBe Terms.hex(G1, Nil)
  }

  test("rows pair by index, with another DataFrame or with files") {
    val expected = Terms.hex(G1, terms)
    zk.msm(Table.of(points(terms)), Table.of(scalars(values)), g1).hex shouldBe expected
    val files = Table.parquet(write(terms.map(_.pointRow)))
    zk.msm(files, Table.of(both(terms).orderBy(col("scalar"))), g1).hex shouldBe expected
  }

  test("tasks start within blocks, and cross blocks and partitions") {
    val size = 1 << 16
    val numbers = session.range(0, size, 1, 2).selectExpr("id AS index", "id * id - 7 AS scalar")
    val inverse = FftOptions.overScalars.inverse(true).partitions(5).build
    val there = zk.fft(Table.of(numbers), FftOptions.overScalars.partitions(3).build)
    drain(zk.fft(Table.of(there.dataFrame), inverse)) shouldBe
      (0L until size).map(i => Seq[Any](i, hex(Terms.bytes(BigInt(i * i - 7).mod(Terms.R)))))
    there.close()
  }

  test("every type and encoding of scalar") {
    val big = BigInt(10).pow(37) + 3
    for (
      (kind, value, encoding, number) <- Seq[(String, Any, ScalarEncoding, BigInt)](
        ("byte", (-2).toByte, ScalarEncoding.BIG_ENDIAN, -2),
        ("long", Long.MinValue, ScalarEncoding.LITTLE_ENDIAN, Long.MinValue),
        ("decimal(9, 0)", new BigDecimal(-41), ScalarEncoding.BIG_ENDIAN, -41),
        ("decimal(20, 0)", new BigDecimal(5), ScalarEncoding.BIG_ENDIAN, 5),
        ("decimal(38, 0)", new BigDecimal((-big).bigInteger), ScalarEncoding.BIG_ENDIAN, -big),
        ("string", " 0xFf ", ScalarEncoding.BIG_ENDIAN, 255),
        ("string", big.toString, ScalarEncoding.DECIMAL, big),
        ("binary", Terms.bytes(big).reverse, ScalarEncoding.LITTLE_ENDIAN, big)
      )
    ) {
      val data = frame(s"point string, scalar $kind", Seq(Row(hex(point(terms(0))), value)), 1)
      withClue(kind) {
        zk.msm(Table.of(data).withScalarEncoding(encoding), g1).hex shouldBe
          Terms.hex(G1, Seq(terms(0).copy(scalar = number)))
      }
    }
  }

  test("names match in any case, and are never parsed") {
    val odd = both(terms).withColumn("other", expr("array(1.5)")).toDF("x", "a.`b", "SCALAR", "x")
    zk.msm(Table.of(odd).withPointColumn("A.`b"), g1).hex shouldBe Terms.hex(G1, terms)
    refusal(zk.msm(Table.of(odd).withPointColumn("x"), g1)) should include("several columns")
    refusal(zk.msm(Table.of(odd), g1)) should
      startWith("the DataFrame, column 'point': there is no such column")
  }

  test("a fault of the schema is found without evaluating anything") {
    val never = both(terms).filter("raise_error(CAST(index AS string)) IS NULL")
    refusal(zk.msm(Table.of(never.withColumn("scalar", lit(0.5))), g1)) should
      include("column 'scalar': its type is double")
    for (unordered <- Seq(Table.of(never.drop("index")), Table.of(never).withoutIndex)) {
      refusal(zk.fft(unordered, plain)) should include("needs an index column")
      refusal(zk.msm(Table.of(never), unordered, g1)) should include("needs an index column")
    }
    val stream = session.readStream.format("rate").load()
    intercept[IllegalArgumentException](Table.of(stream)).getMessage should include("foreachBatch")
  }

  test("a bad value is named by its column and index, stored in order or not") {
    for (data <- Seq(both(terms), scalars(values))) {
      for (bad <- Seq(null, Terms.bytes(Terms.R), new Array[Byte](3))) {
        refusal(zk.fft(spoil(data, "scalar", 21, bad), plain)) should
          startWith("the DataFrame, index 21, column 'scalar': ")
      }
    }
    refusal(zk.msm(spoil(both(terms), "point", 30, Terms.OutsideSubgroup), g1)) should
      (startWith("the DataFrame, index 30, column 'point': ") and include("subgroup"))
  }

  test("and by its key, or else by its place") {
    for (data <- Seq(both(terms), scalars(values)); bad <- Seq(null, Terms.bytes(Terms.R))) {
      refusal(zk.fftBy("k", spoil(data.withColumn("k", lit("a")), "scalar", 9, bad), plain)) should
        startWith("the DataFrame, index 9 of key 'a', column 'scalar': ")
    }
    val unnamed = spoil(both(terms, 2), "point", 19, Terms.OffCurve).withoutIndex
    refusal(zk.msm(unnamed, g1)) should startWith(
      "partition 1 of the DataFrame, row 3, column 'point'"
    )
  }

  test("a catalog that Spark cannot load is not blamed on the input") {
    session.conf.set("spark.sql.catalog.absent", "no.such.Catalog")
    try intercept[SparkException](zk.msm(Table.named("absent.terms"), g1))
    finally session.conf.unset("spark.sql.catalog.absent")
  }

  test("of two DataFrames, the one at fault is named") {
    val (bases, weights) = (points(terms), scalars(values).withColumn("k", lit(1)))
    val cells = Fk20Options.cellSize(2).build
    val jobs = Seq[(String, String, (Table, Table) => Any)](
      ("points", "scalars", zk.msm(_: Table, _, g1)),
      ("points", "scalars", zk.msmBy("k", _: Table, _, g1)),
      ("powers", "polynomials", zk.proofs.fk20("k", _, _, cells))
    )
    for ((first, second, job) <- jobs) {
      for (bad <- Seq(spoil(bases, "index", 7, 3L), Table.of(bases.drop("index")))) {
        refusal(job(bad, Table.of(weights))) should include(s"the DataFrame of $first")
      }
      for (bad <- Seq(spoil(weights, "index", 7, 3L), spoil(weights, "scalar", 7, null))) {
        refusal(job(Table.of(bases), bad)) should include(s"the DataFrame of $second")
      }
    }
  }

  test("indexes must count from 0, each once, but only where positions matter") {
    val data = both(terms, 2)
    for (
      (index, cause) <- Seq[(Any, String)](
        3L -> "index 3 is repeated from row 3 of partition 0",
        32L -> "index 32 is out of range",
        -1L -> "index -1 is negative",
        (null, "the value is null")
      )
    ) {
      refusal(zk.fft(spoil(data, "index", 17, index), plain)) should
        startWith(s"partition 1 of the DataFrame, row 1, column 'index': $cause")
      zk.msm(spoil(data, "index", 17, index), g1).hex shouldBe Terms.hex(G1, terms)
    }
  }

  test("a job evaluates a DataFrame once, however many passes it makes") {
    val evaluated = spark.longAccumulator
    val source = scalars(values).withColumn("k", lit(1))
    val counted =
      session.createDataFrame(source.rdd.map { row => evaluated.add(1); row }, source.schema)
    val fft = Definition()
    drain(zk.fftBy("k", Table.of(counted), fft.options.partitions(2).verify(true).build)) shouldBe
      fft.expected(values).map { case (index, value) => Seq[Any](1, index, value) }
    evaluated.sum shouldBe values.size
  }

  test("an output may not overlap the files of a DataFrame, even a cached one") {
    val path = Files.move(
      Paths.get(write(Terms.indexed(terms.map(_.scalarRow)))),
      newPath().resolveSibling("a b%")
    )
    val data = session.read.parquet(path.toString)
    def refused() = for (out <- Seq(path, path.getParent, path.resolve("inner"))) {
      intercept[InvalidOutputException] {
        zk.fft(Table.of(data), Output.parquet(out.toString).withOverwrite(true), plain)
      }.getMessage should include("the DataFrame")
    }
    refused()
    data.createOrReplaceTempView("stored")
    val inSubquery = session.sql("SELECT 0 AS index, (SELECT max(scalar) FROM stored) AS scalar")
    an[InvalidOutputException] should be thrownBy
      zk.fft(Table.of(inSubquery), Output.parquet(path.toString).withOverwrite(true), plain)
    data.cache()
    try refused()
    finally data.unpersist()
    zk.fft(Table.of(data), Output.parquet(newPath().toString), plain).size shouldBe terms.size
  }
}
