package dev.zkspark.job.fft

import dev.zkspark.testing.Terms
import dev.zkspark.compute.{Device, DeviceUnusableException, ElementKind, Order}
import dev.zkspark.compute.{ScalarSpec, VectorSpec}
import dev.zkspark.cpu.CpuBackend
import dev.zkspark.curve.Curve
import dev.zkspark.executor.{Placement, TaskTimes}
import dev.zkspark.job.fft.FftPlan.Stage
import dev.zkspark.job.fft.FftSettings.AUTO
import dev.zkspark.spark.{BadInputException, Packed}
import dev.zkspark.vector.{Fft, Positions, SessionRows}
import java.nio.{ByteBuffer, IntBuffer}
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import scala.jdk.CollectionConverters._
import scala.util.Using

class FftPlanSuite extends AnyFunSuite with Matchers {
  private def planner(kind: ElementKind, cap: Long = Placement.NO_CAP) =
    Planner.of(kind, new Placement(Device.GPU, cap, 16, true), 16)

  test("small inputs take one task, and points spread sooner than scalars") {
    planner(Terms.Scalars).plan(20, 1, AUTO).stages(Fft.plain(Terms.Bls)).asScala shouldBe Seq(
      Stage.WHOLE
    )
    planner(Terms.Scalars).plan(20, 1, AUTO).tasks shouldBe 1
    planner(Terms.PointsG1).plan(20, 1, AUTO).tasks shouldBe 16
    planner(Terms.Scalars).plan(12, 1 << 14, AUTO) shouldBe new FftPlan(12, 1 << 14, 16, 1)
  }

  test("each bit-reversed side saves an exchange") {
    val exchanges =
      for (in <- Order.values.toSeq; out <- Order.values.toSeq)
        yield planner(Terms.Scalars)
          .plan(26, 1, AUTO)
          .stages(new Fft(7, false, Terms.Field.one(), in, out))
          .size - 1
    exchanges shouldBe Seq(3, 2, 2, 1)
  }

  test("at every size, each stage covers all positions with tasks that fit the memory") {
    for {
      kind <- Seq(Terms.Scalars, Terms.PointsG1, Terms.PointsG2)
      cap <- Seq(256L << 20, 2L << 30, Placement.NO_CAP)
      logSize <- 0 to 32
      partitions <- Seq(AUTO, 1, 7)
      plan = planner(kind, cap).plan(logSize, 1, partitions)
      stage <- plan.stages(Fft.plain(Terms.Bls)).asScala
    } withClue(s"$kind $cap $plan $stage") {
      val ranges = (0 until plan.tasks).map(plan.positions(stage, _))
      assert(ranges.map(_.start) :+ (1L << logSize) == 0L +: ranges.map(_.end))
      assert(
        ranges.forall(range => range.size > 0 && range.size <= VectorSpec.rowsWithin(kind, cap))
      )
    }
  }

  test("under a cap, all of a GPU's tasks fit at once") {
    val plan = planner(Terms.Scalars, 2L << 30).plan(28, 1, AUTO)
    plan.positions(Stage.DEAL, 0).size should be <= VectorSpec.rowsWithin(
      Terms.Scalars,
      (2L << 30) / 16
    )
    plan.tasks % 16 shouldBe 0
    intercept[DeviceUnusableException](planner(Terms.Scalars, 1 << 20).plan(4, 1, AUTO))
  }

  test("tiles transpose a matrix of 2^32 elements, whose offsets pass 2^31") {
    val plan = planner(Terms.Scalars).plan(32, 1, 5)
    def last(positions: Positions, done: Int) = {
      val target = IntBuffer.allocate(1)
      positions.fill(target, 0, done, 1)
      target.get(0)
    }
    for (sender <- 0 until plan.tasks; receiver <- 0 until plan.tasks) {
      val tile = plan.tile(Stage.FIRST_HALF, sender, receiver)
      for (element <- Seq(0, 12345678, tile.rows - 1)) {
        val from = plan.positions(Stage.FIRST_HALF, sender).start + last(tile.sources(0), element)
        val to =
          plan.positions(Stage.SECOND_HALF, receiver).start + last(tile.destinations(element), 0)
        to shouldBe (from % 65536) * 65536 + from / 65536
      }
    }
    plan
      .transform(Fft.plain(Terms.Bls), Stage.FIRST_HALF, 4)
      .get
      .after
      .firstLine shouldBe 65536 - 13107
  }

  test("each curve's largest transform is planned, and a longer table refused") {
    for ((curve, most) <- Seq(Curve.BLS12_381 -> 32, Curve.BN254 -> 28)) {
      val kind = new ElementKind.Scalars(curve)
      val settings = new FftSettings(Fft.plain(curve), kind, true, AUTO, false, AUTO)
      settings.logSize(1L << most, "t", "it") shouldBe most
      intercept[BadInputException](settings.logSize(2L << most, "t", "it")).getMessage should
        include(s"$curve has no FFT of more than 2^$most")
    }
  }

  test("a task notices a lost or repeated tile") {
    val plan = new FftPlan(4, 1, 2, 2)
    val spec = VectorSpec.of(new ScalarSpec(Terms.Bls, false), 8)
    def tile(sender: Int) = ByteBuffer.allocate(8 + 4 * 32).putInt(0, sender)
    def note = {
      val packed = Packed.pack(new Note(TaskTimes.NONE, null))
      ByteBuffer.allocate(4 + packed.length).putInt(-1).put(packed).flip()
    }
    def receive(messages: ByteBuffer*) = Using.resource(new CpuBackend().openVectors(spec)) {
      session =>
        Messages.receive(
          messages.iterator.asJava,
          plan,
          Stage.DEAL,
          1,
          new SessionRows(session)
        )
    }
    receive(tile(1), note, tile(0)).times shouldBe TaskTimes.NONE
    intercept[IllegalStateException](receive(tile(1), note))
    intercept[IllegalStateException](receive(tile(1), note, tile(1)))
    intercept[IllegalStateException](receive(tile(1), tile(0)))
  }
}
