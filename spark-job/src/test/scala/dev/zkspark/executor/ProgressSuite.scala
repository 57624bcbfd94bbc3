package dev.zkspark.executor

import dev.zkspark.spark.FinishedTasks
import dev.zkspark.testing.SparkSuite
import java.time.Duration
import java.util.concurrent.LinkedBlockingQueue
import org.apache.spark.scheduler.{AccumulableInfo, SparkListenerExecutorMetricsUpdate}
import org.scalatest.concurrent.Eventually.{eventually, timeout}
import org.scalatest.time.SpanSugar._
import scala.util.Using

class ProgressSuite extends SparkSuite {
  test("progress counts the rows of finished and of running tasks") {
    val shares = new LinkedBlockingQueue[Double]
    val view = new ProgressView(Duration.ofMillis(10), (_, share, _) => shares.put(share))
    def reaches(share: Double) = eventually(timeout(1.minute))(assert(shares.contains(share)))

    Using.resource(Progress.start(spark, "work", 100, view)) { progress =>
      val rows = progress.rows
      spark.parallelize(Seq(10L, 15L), 2).foreach(rows.add(_))
      reaches(0.25)

      val running = AccumulableInfo(rows.id, None, Some(50L), None, false, false)
      progress.onExecutorMetricsUpdate(
        SparkListenerExecutorMetricsUpdate("1", Seq((-1L, 0, 0, Seq(running))))
      )
      reaches(0.75)
    }
  }

  test("Spark still tells listeners of jobs once an interrupted thread has ended its progress") {
    val view = new ProgressView(Duration.ofMinutes(1), (_, _, _) => ())
    for (
      open <- Seq(() => Progress.start(spark, "work", 1, view), () => new FinishedTasks(spark))
    ) {
      val progress = open()
      Thread.currentThread.interrupt()
      try progress.close()
      finally assert(Thread.interrupted(), "the interrupt was lost")
      withoutFailedTasks(spark.parallelize(Seq(1, 2)).count()) shouldBe 2
    }
  }

  test("a line of progress names the work, its share, its time and the time left") {
    var line = ""
    ProgressView.ofLines(line = _).display.show("msm", 0.429, Duration.ofMillis(20900))
    line shouldBe "msm: 42% after 20 s, about 27 s left"
    assert(ProgressView.isProgress(line))
    ProgressView.timeLeft(0.1, Duration.ofMinutes(8)) shouldBe ", about 1 h 12 min left"
    ProgressView.timeLeft(0, Duration.ofMinutes(8)) shouldBe ""
  }
}
