package dev.zkspark.testing

import dev.zkspark.api.{InvalidInputException, ZkSpark}
import java.nio.file.{Files, Path, Paths}
import java.util.concurrent.atomic.AtomicInteger
import java.util.concurrent.{CountDownLatch, TimeUnit}
import org.apache.commons.io.FileUtils
import org.apache.spark.scheduler.{SparkListener, SparkListenerJobStart, SparkListenerTaskEnd}
import org.apache.spark.{ExceptionFailure, SparkConf, SparkContext}
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers

/** Gives a suite the one Spark context that all share, and a folder of its own. */
abstract class SparkSuite extends AnyFunSuite with Matchers with BeforeAndAfterAll {
  private lazy val folder = Files.createTempDirectory("zkspark-test")
  private val names = new AtomicInteger

  protected def spark: SparkContext = SparkSuite.context
  protected lazy val zk: ZkSpark = ZkSpark.on(spark)

  /** A path at which there is nothing yet. */
  protected def newPath(): Path = folder.resolve(s"t${names.incrementAndGet()}")

  /** A table with these files, in this order. */
  protected def write(files: Seq[Parquet.Row]*): String = {
    val path = newPath()
    Parquet.write(path, files)
    path.toString
  }

  /** A public vector. The test is cancelled if there are none. */
  protected def sample(name: String): Path = {
    // Maven hands the suites an unset property as "null".
    val folder = sys.props.getOrElse("zkspark.vectors", "null")
    assume(folder != "null", "-Dzkspark.vectors is not set")
    Paths.get(folder, name)
  }

  /** The command line's message for the input that `job` refuses, having let no task fail. */
  protected def refusal(job: => Any): String =
    withoutFailedTasks(intercept[InvalidInputException](job).getCause.getMessage)

  protected def withoutFailedTasks[T](job: => T): T = {
    val failures = new AtomicInteger
    val drained = new CountDownLatch(1)
    val listener = new SparkListener {
      override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
        if (end.reason.isInstanceOf[ExceptionFailure] || end.taskInfo.attemptNumber > 0) {
          failures.incrementAndGet()
        }
      override def onJobStart(start: SparkListenerJobStart): Unit =
        if (start.stageInfos.exists(_.rddInfos.exists(_.name == "marker"))) drained.countDown()
    }
    spark.addSparkListener(listener)
    try {
      val result = job
      // Events arrive in order, so once the marker's has come, so have the job's.
      spark.parallelize(Seq(0), 1).setName("marker").count()
      assert(drained.await(1, TimeUnit.MINUTES))
      assert(failures.get == 0, "tasks failed or were retried")
      result
    } finally spark.removeSparkListener(listener)
  }

  override def afterAll(): Unit = FileUtils.deleteDirectory(folder.toFile)
}

object SparkSuite {

  /**
   * Retries tasks as a cluster does, and uses Kryo, which is the fussier serializer. Shuffles are
   * not compressed, as under the commands, and sorts spill early.
   */
  private lazy val context = SparkContext.getOrCreate(
    new SparkConf()
      .setMaster("local[3,4]")
      .setAppName("zkspark-test")
      .set("spark.ui.enabled", "false")
      .set("spark.shuffle.compress", "false")
      .set("spark.shuffle.spill.numElementsForceSpillThreshold", "2000")
      .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
  )
}
