package dev.zkspark.job.msm

import dev.zkspark.api.{FftOptions, FrameSuite, Table}
import dev.zkspark.api.Group.G1
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.spark.{BadInputException, Origin, Tasks}
import dev.zkspark.table.{Columns, Role}
import dev.zkspark.table.frame.{FrameInput, FrameScan, FrameStream}
import dev.zkspark.testing.{Term, Terms}
import java.util.OptionalLong
import org.apache.spark.TaskContext
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.sql.{DataFrame, Row}
import org.apache.spark.sql.functions.{col, lit, when}
import org.apache.spark.sql.types.StructType
import scala.util.Using

/** How a GPU sums a DataFrame, run here on the CPU. */
class StreamedMsmSuite extends FrameSuite {
  private val schema = "index long, point binary, scalar long"

  /** Several blocks in each of two partitions. Short scalars keep the sums cheap. */
  private val many = Vector.tabulate(9000)(i => Term(G1, 1 + i % 7, i % 13))

  private def rowsOf(of: Seq[Term]): Seq[Row] = {
    val encoded =
      of.map(_.logarithm).distinct.map(log => log -> Terms.point(G1, log).toUncompressed).toMap
    of.zipWithIndex.map { case (term, i) =>
      Row(10L * i, encoded(term.logarithm), term.scalar.toLong)
    }
  }

  private def scan(data: DataFrame): FrameScan = new FrameInput(
    FrameInput.NAME,
    data,
    "index",
    (_, rows) => rows.get
  )
    .scan(Columns.NONE.withElements("point", Terms.PointsG1).withElements("scalar", Terms.Scalars))
    .asInstanceOf[FrameScan]

  private def stream(data: DataFrame, checkSubgroup: Boolean = false): MsmJob.Result = {
    val context = JavaSparkContext.fromSparkContext(spark)
    val cluster = new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, _ => ())
    val narrowWindows = new MsmPlan.Overrides(0, 0, 5)
    val settings =
      new MsmSettings(Terms.Bls.g1, checkSubgroup, false, new Alignment(false, 0), narrowWindows)
    val terms = scan(data)
    new MsmJob(cluster, settings).run(terms, terms.streams.get)
  }

  private def expect(result: MsmJob.Result, of: Seq[Term]) =
    (result.sum, result.rows) shouldBe (Terms.sum(G1, of) -> of.size)

  private def spoil(data: DataFrame, column: String, index: Int, value: Any) =
    data.withColumn(column, when(col("index") === index, lit(value)).otherwise(col(column)))

  private def problem(data: DataFrame, checkSubgroup: Boolean = false): String =
    withoutFailedTasks(intercept[BadInputException](stream(data, checkSubgroup)).getMessage)

  test("partitions of any size, or none, are evaluated once and never cached") {
    for ((own, partitions) <- Seq(many -> 2, many.take(3) -> 5)) {
      val (evaluated, cached) = (spark.longAccumulator, spark.getPersistentRDDs.keySet.toSet)
      val source = spark.parallelize(rowsOf(own), partitions).map { row => evaluated.add(1); row }
      expect(stream(session.createDataFrame(source, StructType.fromDDL(schema))), own)
      evaluated.sum shouldBe own.size
      spark.getPersistentRDDs.keySet.diff(cached) shouldBe empty
    }
    expect(stream(frame(schema, rowsOf(many.take(3))).limit(0)), Nil)
  }

  test("a retry that gets other rows keeps nothing of the failed attempt") {
    val (first, second) = (rowsOf(many.take(5000)), rowsOf(many.takeRight(70)))
    val source = spark.parallelize(Seq(0), 1).flatMap { _ =>
      if (TaskContext.get().attemptNumber() > 0) second.iterator
      else first.iterator ++ Iterator.continually[Row](sys.error("a passing failure"))
    }
    expect(stream(session.createDataFrame(source, StructType.fromDDL(schema))), many.takeRight(70))
  }

  test("a bad value is named by its index, or else by its place") {
    val data = frame(schema, rowsOf(many), 2)
    for (bad <- Seq(null, new Array[Byte](3), Terms.OffCurve)) {
      val spoiled = spoil(data, "point", 70010, bad)
      problem(spoiled) should startWith("the DataFrame, index 70010, column 'point': ")
      problem(spoil(spoiled, "index", 70010, null)) should
        startWith("partition 1 of the DataFrame, row 2501, column 'point': ")
    }
    val few = frame(schema, rowsOf(many.take(9)), 1)
    val outside = spoil(few, "point", 40, Terms.OutsideSubgroup)
    problem(outside.drop("index"), checkSubgroup = true) should
      (startWith("partition 0 of the DataFrame, row 4") and include("subgroup"))
    problem(spoil(spoil(few, "point", 50, new Array[Byte](3)), "point", 20, Terms.OffCurve)) should
      include("index 20")
  }

  test("a partition remembers the indexes of the rows that a GPU may still refuse, and no more") {
    val (size, late) = (1500000L, (1 << 20) + (1 << 15))
    val data = session.range(0, size, 1, 1).selectExpr("3 * id AS index", "x'' point", "0 scalar")
    val origins = Tasks.collect[FrameStream, Array[Origin]](
      "origins",
      scan(data).streams.get,
      own => {
        val rows = own.next()
        while (rows.advance(Int.MaxValue) > 0) {}
        Array(size - late, 5L).map(rows.origin(Role.POINT, _))
      }
    )
    origins.get(0).map(_.file) shouldBe
      Array(s"the DataFrame, index ${3 * (size - late)}", "partition 0 of the DataFrame")
  }

  test("an earlier job's result is not streamed, unless a shuffle lies between") {
    Using.resource(zk.fft(Table.of(scalars(Seq(1, 2))), FftOptions.overScalars.build)) { result =>
      val data = result.dataFrame.withColumn("point", lit(point(terms(0))))
      scan(data.coalesce(1)).streams.isPresent shouldBe false
      expect(stream(data.repartition(2)), Seq(3, -1).map(k => terms(0).copy(scalar = k)))
    }
  }
}
