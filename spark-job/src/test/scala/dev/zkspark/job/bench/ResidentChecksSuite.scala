package dev.zkspark.job.bench

import dev.zkspark.testing.Intercepted
import dev.zkspark.testing.Terms
import dev.zkspark.curve.{Group, Point}
import dev.zkspark.protocol.Fk20
import java.util.concurrent.atomic.AtomicInteger
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import scala.jdk.CollectionConverters._

/** Each benchmark over resident data must notice a back end that computes wrongly. */
class ResidentChecksSuite extends AnyFunSuite with Matchers {

  /** In the calls of `method` that `when` picks by number, `fault` stands for the real call. */
  private def faulty(method: String, when: Int => Boolean)(fault: (() => AnyRef) => AnyRef) = {
    val calls = new AtomicInteger
    Intercepted { call =>
      if (call.name == method && when(calls.incrementAndGet())) fault(call.make _) else call.make()
    }
  }

  test("bench msm fails one wrong sum") {
    val msm = new ResidentMsm(
      Group.BLS12_381_G1,
      4,
      PointShape.DISTINCT,
      Seq(ScalarShape.RANDOM).asJava,
      1,
      false,
      1
    )
    def checked(wrongCall: Int) = {
      val backend =
        faulty("sums", _ == wrongCall)(_ => Seq(Point.generator(Group.BLS12_381_G1)).asJava)
      msm.time(backend).get(0).checked
    }
    Seq(0, 2).map(checked) shouldBe Seq(true, false)
  }

  test("bench fft fails a first transform, or later ones, that do nothing") {
    def time(when: Int => Boolean) =
      new ResidentFft(Terms.Scalars, 3, 1, 1).time(faulty("transform", when)(_ => null)).get(0)
    time(_ => false).checked shouldBe true
    time(_ > 1).checked shouldBe false
    intercept[IllegalStateException](time(_ == 1)).getMessage should include("expected result")
  }

  test("bench fk20 fails proofs that change, and proofs that are always wrong") {
    // The tables take one read. Then each run takes three, of which the last has its proofs.
    def proofsOf(runs: Int => Boolean)(read: Int) = read > 1 && read % 3 == 1 && runs(read / 3)
    def time(runs: Int => Boolean) = new ResidentFk20(new Fk20(Terms.Bls, 3, 1, 7), 1, 1)
      .time(faulty("readFirst", proofsOf(runs))(firstNegated))
      .get(0)
    time(_ => false).checked shouldBe true
    time(_ == 2).checked shouldBe false
    intercept[IllegalStateException](time(_ => true)).getMessage should include("expected proofs")
  }

  /** Flips the sign of a compressed point. */
  private def firstNegated(read: () => AnyRef): AnyRef = {
    val points = read().asInstanceOf[Array[Byte]]
    points.updated(0, (points(0) ^ 0x20).toByte)
  }
}
