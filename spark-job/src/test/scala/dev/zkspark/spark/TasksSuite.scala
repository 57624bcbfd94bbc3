package dev.zkspark.spark

import dev.zkspark.table.TableSuite
import java.util.concurrent.CountDownLatch
import org.apache.spark.SparkException
import scala.jdk.CollectionConverters._

class TasksSuite extends TableSuite {
  private def run(tasks: Int)(work: Tasks.Work[Integer, Integer]): Seq[Integer] = {
    val numbers = Tasks.distribute(context, (0 until tasks).map(Int.box).asJava)
    Tasks.collect("test", numbers, work).asScala.toSeq
  }

  test("results come in the order of their partitions") {
    run(7)(_.next() * 2) shouldBe (0 until 14 by 2)
    run(0)(_.next()) shouldBe empty
  }

  test("bad input is not retried, and is reported once the other tasks have stopped") {
    TasksSuite.reset()
    problem {
      try run(2)(TasksSuite.refuseOrSpin)
      finally assert(TasksSuite.stopped.getCount == 0)
    } shouldBe BadInput.inFile("file", "cause")
  }

  test("a check that fails beside a job is reported once the job's tasks have stopped") {
    TasksSuite.reset()
    problem {
      try Threads.beside(() => TasksSuite.refuse(), () => run(1)(TasksSuite.spinOnly))
      finally assert(TasksSuite.stopped.getCount == 0)
    } shouldBe BadInput.inFile("file", "cause")
  }

  test("any other failure is Spark's to retry and report") {
    val failure = intercept[SparkException](run(1)(_ => throw new IllegalStateException("broken")))
    failure.getCause.getMessage shouldBe "broken"
  }
}

object TasksSuite {
  @volatile private var spinning, stopped = new CountDownLatch(1)

  private def reset(): Unit = {
    spinning = new CountDownLatch(1)
    stopped = new CountDownLatch(1)
  }

  private def refuse(): Nothing = {
    spinning.await()
    throw new BadInputException(BadInput.inFile("file", "cause"))
  }

  private def spin(): Integer = {
    spinning.countDown()
    try while (true) Tasks.stopIfCancelled()
    finally {
      Thread.sleep(200) // A task that is slow to stop.
      stopped.countDown()
    }
    0
  }

  private val spinOnly: Tasks.Work[Integer, Integer] = _ => spin()

  private val refuseOrSpin: Tasks.Work[Integer, Integer] =
    numbers => if (numbers.next() == 0) refuse() else spin()
}
