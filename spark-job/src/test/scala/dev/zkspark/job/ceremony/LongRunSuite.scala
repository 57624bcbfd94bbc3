package dev.zkspark.job.ceremony

import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.testing.SparkSuite
import java.util.OptionalLong
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.util.Using

/** What keeps a long run in order: its one figure of progress, and its bounded streams. */
class LongRunSuite extends SparkSuite {
  test("a phase is as far as its slowest part, and the whole never runs backwards") {
    val cluster =
      new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())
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
