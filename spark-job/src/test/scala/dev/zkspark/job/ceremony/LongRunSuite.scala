package dev.zkspark.job.ceremony

import dev.zkspark.curve.Curve
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.testing.SparkSuite
import java.util.OptionalLong
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.util.Using

/** What keeps a long run in order: its one figure of progress, and its bounded streams. */
class LongRunSuite extends SparkSuite {
  private lazy val cluster =
    new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())

  test("a phase is as far as its slowest part, and the whole never runs backwards") {
    Using.resource(new OverallProgress(cluster, "work")) { progress =>
      val (first, second) = (progress.phase(1), progress.phase(3))
      val (hashed, summed) = (first.counter(100), first.tasks(10))
      hashed.accept(50)
      summed.rows.add(10)
      progress.share shouldBe 0.125
      hashed.accept(50)
      second.counter(2).accept(1)
      progress.share shouldBe 0.625
      second.counter(2)
      progress.share shouldBe 0.625
    }
  }

  test("the first challenge leaves no work undone, whether it is hashed or known") {
    for (power <- Seq(2, 28)) Using.resource(new OverallProgress(cluster, "work")) { progress =>
      val opening = progress.phase(Challenges.bytesForFirst(Curve.BN254, power).toDouble)
      progress.phase(1).counter(1).accept(1)
      Challenges.first(Curve.BN254, power, opening)
      progress.share shouldBe 1
    }
  }

  test("a stream is hashed and finished in order, with few chunks in memory") {
    val (hashed, finished) = (mutable.Buffer.empty[Long], mutable.Buffer.empty[Long])
    val (held, mostHeld) = (new AtomicInteger, new AtomicInteger)
    def finish(chunk: Long): Unit = {
      finished += chunk
      held.decrementAndGet()
    }
    Using.resource(new Pipeline[Long](4, hashed += _, finish(_))) { chunks =>
      chunks.add(
        1000,
        3,
        range => {
          mostHeld.accumulateAndGet(held.incrementAndGet(), _ max _)
          range.start
        }
      )
      chunks.drain()
    }
    hashed shouldBe (0 until 1000 by 3)
    finished shouldBe hashed
    mostHeld.get should be <= 16
  }
}
