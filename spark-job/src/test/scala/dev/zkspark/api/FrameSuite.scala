package dev.zkspark.api

import dev.zkspark.api.Group.G1
import dev.zkspark.testing.{SparkSuite, Term, Terms}
import java.util.HexFormat
import org.apache.spark.sql.{DataFrame, Row, SparkSession}
import org.apache.spark.sql.types.StructType
import scala.util.{Random, Using}

/** For suites that give and take DataFrames. */
abstract class FrameSuite extends SparkSuite {
  protected lazy val session: SparkSession = {
    val master = spark.master // The session must find the shared context.
    SparkSession.builder().master(master).config("spark.sql.shuffle.partitions", 3).getOrCreate()
  }
  override protected lazy val zk: ZkSpark = ZkSpark.on(session)

  protected val g1: MsmOptions = MsmOptions.of(G1)
  protected val terms: Vector[Term] = Terms.random(G1, 32)

  protected def frame(schema: String, rows: Seq[Row], partitions: Int = 3): DataFrame =
    session.createDataFrame(spark.parallelize(rows, partitions), StructType.fromDDL(schema))

  /** The values under their indexes, in no order. */
  protected def indexed(column: String, values: Seq[Array[Byte]]): DataFrame = frame(
    s"index long, $column binary",
    new Random(1).shuffle(values.zipWithIndex.map { case (value, i) => Row(i.toLong, value) })
  )

  protected def point(term: Term): Array[Byte] =
    Terms.point(term.group, term.logarithm).toCompressed
  protected def points(of: Seq[Term]): DataFrame = indexed("point", of.map(point))
  protected def scalars(of: Seq[BigInt]): DataFrame = indexed("scalar", of.map(Terms.bytes))
  protected def sum(of: Seq[Term]): String = hex(Terms.sum(of.head.group, of).toUncompressed)

  /** The rows in order, with bytes as hex. */
  protected def rows(data: DataFrame): Seq[Seq[Any]] = data
    .collect()
    .toSeq
    .map(_.toSeq.map {
      case bytes: Array[Byte] => hex(bytes)
      case other              => other
    })

  protected def drain(result: FrameResult): Seq[Seq[Any]] =
    Using.resource(result)(open => rows(open.dataFrame))

  protected def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)

  /** Does to the cache what the loss of all executors would. */
  protected def loseCache(): Unit = spark.getPersistentRDDs.values.foreach { rdd =>
    val level = rdd.getStorageLevel
    rdd.unpersist(blocking = true).persist(level)
  }
}
