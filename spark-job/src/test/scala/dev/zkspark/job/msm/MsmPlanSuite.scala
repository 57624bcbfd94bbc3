package dev.zkspark.job.msm

import dev.zkspark.compute.Device.CPU
import dev.zkspark.compute.Device.GPU
import dev.zkspark.compute.{WindowCost, Windows}
import dev.zkspark.curve.Group.{BLS12_381_G1 => G1}
import dev.zkspark.curve.Point
import dev.zkspark.executor.{Placement, TaskTimes}
import java.nio.ByteBuffer
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import scala.jdk.CollectionConverters._

class MsmPlanSuite extends AnyFunSuite with Matchers {
  private val gpu = new Placement(GPU, Placement.NO_CAP, 16, true)

  private def plan(rows: Long, on: Placement = gpu, windowGroups: Int = 0) =
    MsmPlan.of(G1, rows, on, 16, new MsmPlan.Overrides(0, windowGroups, 0))

  test("rows split into whole waves of tasks, and few rows stay together") {
    Seq(0L, 1000L, 1L << 19, 1L << 26, (1L << 28) + 1).map(plan(_).baseGroups) shouldBe
      Seq(1, 1, 4, 16, 32)
    plan(1 << 14, new Placement(CPU, Placement.NO_CAP, 16, true)).baseGroups shouldBe 16
    plan(1 << 26, windowGroups = 4).ranges should have size 16
  }

  test("under a cap, the buckets of all tasks fit in it") {
    val bits = plan(1 << 28, new Placement(GPU, 1L << 30, 16, true)).windowBits
    bits should be < plan(1 << 28).windowBits
    16 * Windows.total(bits) * WindowCost.bytesPerWindow(G1, bits) should be < (1L << 30)
  }

  test("the driver refuses a missing part, a repeated part and a sum off the curve") {
    val plan = new MsmPlan(10, 2, 3, 8)
    def parts(sum: Point) = plan.ranges.asScala.toSeq.zipWithIndex.map { case (rows, partition) =>
      val windows = plan.windows(partition)
      new WindowSums(rows, windows, Seq.fill(windows.count)(sum).asJava, TaskTimes.NONE)
    }
    def combine(all: Seq[WindowSums]) = WindowSums.combine(G1, plan, all.asJava)
    val whole = parts(Point.infinity(G1))
    val offCurve = parts(damaged)
    assert(combine(whole).isInfinity)
    for (wrong <- Seq(whole.init, whole.tail, whole :+ whole.last, offCurve)) {
      an[IllegalStateException] should be thrownBy combine(wrong)
    }
  }

  test("and so it does over cached bases") {
    def combine(sums: Point*) =
      ResidentTask.Sum.combine(sums.map(new ResidentTask.Sum(_, 5, TaskTimes.NONE)).asJava, 10)
    val one = Point.generator(G1)
    combine(one, one) shouldBe one.twice
    for (wrong <- Seq(Seq(one), Seq(one, one, one), Seq(one, damaged))) {
      an[IllegalStateException] should be thrownBy combine(wrong: _*)
    }
  }

  private def damaged: Point = {
    val coordinates = Point.generator(G1).toJacobian
    coordinates(0) = (coordinates(0) ^ 1).toByte
    Point.fromJacobianUnchecked(G1, ByteBuffer.wrap(coordinates), 0)
  }
}
