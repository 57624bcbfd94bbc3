package dev.zkspark.job.msm

import dev.zkspark.testing.Terms
import dev.zkspark.cluster.ScaleSuite
import dev.zkspark.compute.Windows
import dev.zkspark.curve.Group.{BLS12_381_G2 => G2}
import dev.zkspark.curve.Point
import dev.zkspark.executor.TaskTimes
import dev.zkspark.spark.Packed
import dev.zkspark.table.{Columns, PointEncoding, ScalarEncoding}
import dev.zkspark.table.scan.ParquetTable
import java.util.{List => JavaList}
import scala.jdk.CollectionConverters._

class MsmScaleSuite extends ScaleSuite {

  /** Generously, the metrics and accumulators that Spark adds to a task's result. */
  private val SparksBytes = 8 << 10

  test("2^32 rows of G2 fill every slot, and the driver has room for their plan and their sums") {
    val plan =
      MsmPlan.of(G2, Rows, cluster.placement, cluster.slots, new MsmPlan.Overrides(0, 0, 0))
    plan.ranges should have size Slots

    val sums = JavaList.copyOf(Seq.fill(Windows.total(plan.windowBits))(Point.generator(G2)).asJava)
    val result =
      Packed.pack(new WindowSums(plan.ranges.get(0), plan.windows(0), sums, TaskTimes.NONE))
    Slots.toLong * (result.length + SparksBytes) should be < DriverBytes / 2

    val columns = Columns.NONE
      .withPoints("point", G2, PointEncoding.ZCASH)
      .withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    val heap = heapFor {
      val scan = ParquetTable.open(cluster.spark, table).scan(columns)
      scan.rows shouldBe Rows
      val slices = scan.inStorageOrder(plan.ranges)
      assertSmallTasks(slices.rdd)
      (scan, slices)
    }
    val sumsOfSome = heapFor(Seq.fill(Slots / 16)(Packed.unpack(result)))
    heap + 16 * sumsOfSome should be < DriverBytes / 2
  }
}
