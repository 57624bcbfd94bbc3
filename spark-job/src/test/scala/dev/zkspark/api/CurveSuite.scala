package dev.zkspark.api

import scala.util.Using

import dev.zkspark.api.Curve.{BLS12_381, BN254}
import dev.zkspark.api.Group.G1
import dev.zkspark.testing.{Bn254, SparkSuite, Terms}
import dev.zkspark.testing.Bn254.point
import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions.{col, hex}

/** A curve stays with DataFrames, cached bases and results. */
class CurveSuite extends SparkSuite {
  private lazy val session = SparkSession.builder().config(spark.getConf).getOrCreate()
  private lazy val open = ZkSpark.on(session)
  private lazy val bn254 = open.withCurve(BN254)
  private val (g1, forward) = (MsmOptions.of(G1), FftOptions.overScalars.build)

  private val coefficients = Seq[BigInt](4, -1, 0, 9)
  private val evaluations = Bn254.fft(coefficients, 5)
  private def scalars = Table.parquet(write(coefficients.map(c => Map("scalar" -> c.toLong))))
  private def points = Table.parquet(write((1 to 4).map(i => Map("point" -> point(G1, i).bytes()))))
  private def sum(factors: Seq[BigInt]) = point(G1, factors.lazyZip(1 to 4).map(_ * _).sum)

  private def curveOf(frame: DataFrame, column: String = "scalar") =
    Using.resource(open.fft(Table.of(frame).withScalarColumn(column), forward))(_.stats.curve)

  test("withCurve gives a copy, and leaves the default as it was") {
    val result = bn254.msm(points, scalars, g1)
    result.hex shouldBe sum(coefficients).hex()
    result.uncompressed shouldBe sum(coefficients).bytes()
    intercept[InvalidInputException](open.msm(points, scalars, g1)).getMessage should
      include("fits withCurve(BN254)")
    val zcash = points.withPointEncoding(PointEncoding.ZCASH)
    intercept[IllegalArgumentException](bn254.msm(zcash, scalars, g1)).getMessage should
      include("zcash is for withCurve(BLS12_381)")
  }

  test("a result names its curve when it is fed on, renamed, computed anew or saved by Spark") {
    Using.resource(bn254.fft(scalars, forward)) { result =>
      val frame = result.dataFrame
      open.msm(points, Table.of(frame), g1).hex shouldBe sum(evaluations).hex()
      curveOf(frame.withColumnRenamed("scalar", "value"), "value") shouldBe BN254
      curveOf(frame.withColumn("scalar", hex(col("scalar")))) shouldBe BN254
      val saved = newPath().toString
      frame.write.parquet(saved)
      open.msm(points, Table.parquet(saved), g1).hex shouldBe sum(evaluations).hex()
      refusal(open.withCurve(BLS12_381).fft(Table.of(frame), forward)) should
        include("column 'scalar' of the DataFrame: its curve is bn254")
    }
  }

  test("a table of BN254 names its curve through Spark's own reader") {
    val out = newPath().toString
    val keyed = coefficients.map(c => Map("key" -> BigInt(2).pow(63), "scalar" -> c.toLong))
    bn254.fftBy("key", Table.parquet(write(Terms.indexed(keyed))), Output.parquet(out), forward)
    val frame = session.read.parquet(out)
    frame.head().getDecimal(0).toString shouldBe BigInt(2).pow(63).toString
    open.msm(points, Table.of(frame), g1).hex shouldBe sum(evaluations).hex()
  }

  test("results of two curves are neither united nor paired") {
    Using.resources(open.fft(scalars, forward), bn254.fft(scalars, forward)) { (bls, bn) =>
      val later = bn.dataFrame.withColumn("index", col("index") + 4)
      refusal(curveOf(bls.dataFrame.union(later))) should include("of one curve")
      refusal(bn254.msm(points, Table.of(bls.dataFrame), g1)) should include("is bls12-381")
    }
  }

  test("the curve is found under a declared schema, and through a union that is renamed") {
    val (blsPath, bnPath) = (newPath().toString, newPath().toString)
    open.fft(scalars, Output.parquet(blsPath), forward)
    bn254.fft(scalars, Output.parquet(bnPath), forward)
    val declared = session.read.schema("index long, scalar binary").parquet(bnPath)
    curveOf(declared) shouldBe BN254
    refusal(bn254.msm(points, Table.of(session.read.parquet(blsPath)), g1)) should
      include("its curve is bls12-381")
    val unmarked = session.createDataFrame(declared.rdd, declared.schema).toDF("index", "value")
    val united = unmarked.union(declared.withColumn("index", col("index") + 4))
    curveOf(united.withColumnRenamed("value", "scalar")) shouldBe BN254
  }

  test("cached bases bring their curve, and refuse scalars and jobs of another") {
    Using.resources(bn254.cacheBases(points, g1), open.fft(scalars, forward)) { (bases, bls) =>
      bases.curve shouldBe BN254
      open.msm(bases, scalars, g1).hex shouldBe sum(coefficients).hex()
      val keyed = coefficients.map(c => Map("key" -> 1L, "scalar" -> c.toLong))
      Using.resource(open.msmBy("key", bases, Table.parquet(write(Terms.indexed(keyed))), g1)) {
        _.dataFrame.head().getAs[Array[Byte]]("point") shouldBe sum(coefficients).bytes()
      }
      refusal(open.msm(bases, Table.of(bls.dataFrame), g1)) should
        include("that of the cached bases is bn254")
      refusal(open.withCurve(BLS12_381).msm(bases, scalars, g1)) should include("the cached bases")
    }
  }
}
