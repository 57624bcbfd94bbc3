package dev.zkspark.job.fft

import dev.zkspark.testing.Terms
import dev.zkspark.cluster.ScaleSuite
import dev.zkspark.curve.Group.{BLS12_381_G2 => G2}
import dev.zkspark.job.fft.FftSettings.AUTO
import dev.zkspark.job.fft.FftSettings.MAX_PARTITIONS
import dev.zkspark.table.{Columns, PointEncoding, ScalarEncoding}
import dev.zkspark.table.output.{Destination, ResultBatches, Shape}
import dev.zkspark.table.scan.ParquetTable
import dev.zkspark.vector.Fft
import java.util.{List => JavaList}
import org.apache.spark.ShuffleDependency
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.RDD

class FftScaleSuite extends ScaleSuite {
  private final class Unrun extends Destination {
    var stages: Seq[RDD[_]] = Nil

    override def write[R <: Serializable](
        tasks: JavaRDD[ResultBatches[R]],
        shape: Shape
    ): JavaList[R] = {
      stages = tasks.rdd +: senders(tasks.rdd)
      JavaList.of()
    }

    override def commit(): Unit = ()

    private def senders(rdd: RDD[_]): Seq[RDD[_]] = rdd.dependencies.flatMap {
      case shuffle: ShuffleDependency[_, _, _] => shuffle.rdd +: senders(shuffle.rdd)
      case narrow                              => senders(narrow.rdd)
    }
  }

  private val kinds = Seq(
    (
      "scalars",
      Terms.Scalars,
      Columns.NONE.withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    ),
    ("points", Terms.PointsG2, Columns.NONE.withPoints("point", G2, PointEncoding.ZCASH))
  )

  for ((name, kind, columns) <- kinds) {
    test(s"2^32 $name reach every GPU, and the driver has room for their plan") {
      val output = new Unrun
      val settings = new FftSettings(Fft.plain(Terms.Bls), kind, true, AUTO, false, AUTO)
      val heap = heapFor {
        val scan = ParquetTable.open(cluster.spark, table).scan(columns)
        new FftJob(cluster, settings).run(table, scan, output).rows shouldBe Rows
        output.stages.foreach(assertSmallTasks)
        (scan, output)
      }
      val tasks = output.stages.map(_.getNumPartitions)
      tasks should have size 4
      all(tasks) should (be >= 1024 and be <= MAX_PARTITIONS)

      // At worst the driver keeps a byte for the size of each tile.
      heap + tasks.tail.map(each => each.toLong * each).sum should be < DriverBytes / 2
    }
  }
}
