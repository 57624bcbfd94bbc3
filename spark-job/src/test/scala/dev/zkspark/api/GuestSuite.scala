package dev.zkspark.api

import dev.zkspark.testing.Terms
import org.apache.spark.sql.functions.{expr, lit}
import org.apache.spark.sql.SparkSession
import org.apache.spark.Bookkeeping
import org.scalatest.concurrent.Eventually.{eventually, interval, timeout}
import org.scalatest.time.SpanSugar.convertIntToGrainOfTime
import scala.util.Using

/** zkspark is a guest in the caller's application, and leaves it as it found it. */
class GuestSuite extends FrameSuite {
  private val fft = FftOptions.overScalars.partitions(2).build

  private def everyKindOfCall(): Unit = {
    val keyed = scalars(terms.map(_.scalar)).withColumn("k", lit(1))
    val (good, bad) = (Table.of(keyed), Table.of(keyed.withColumn("scalar", lit("no hex"))))
    val shared = Table.of(points(terms))
    Using.resource(zk.cacheBases(shared, g1)) { bases =>
      zk.msm(bases, good, g1).hex shouldBe Terms.hex(Group.G1, terms)
      drain(zk.msmBy("k", bases, good, g1)) should have size 1
    }
    drain(zk.msmBy("k", shared, good, g1)) should have size 1
    drain(zk.fftBy("k", good, fft)) should have size terms.size
    intercept[InvalidInputException](zk.fftBy("k", bad, fft))
    intercept[InvalidInputException](zk.msmBy("k", shared, bad, g1))
    intercept[InvalidInputException](zk.cacheBases(bad.withPointColumn("scalar"), g1))
    val failing = keyed.withColumn("scalar", expr("IF(index = 5, raise_error('mine'), scalar)"))
    intercept[Exception](zk.fft(Table.of(failing), fft)).getMessage should include("mine")
  }

  test("calls that succeed or fail leave nothing behind") {
    val own = scalars(terms.map(_.scalar)).cache()
    zk.fft(Table.of(own), fft).close()
    spark.setJobGroup("mine", "the caller's")
    def state = (
      Bookkeeping.listeners(spark),
      Bookkeeping.localProperties(spark),
      session.conf.getAll,
      SparkSession.getActiveSession,
      SparkSession.getDefaultSession
    )
    val (before, cached) = (state, spark.getPersistentRDDs.keySet)
    val (broadcasts, shuffles) = (Bookkeeping.broadcasts(), Bookkeeping.shuffles())
    try {
      everyKindOfCall()
      state shouldBe before
      spark.getPersistentRDDs.keySet.diff(cached) shouldBe empty
    } finally spark.clearJobGroup()

    // Spark frees these once nothing refers to them.
    eventually(timeout(1.minute), interval(200.millis)) {
      System.gc()
      Bookkeeping.broadcasts() -- broadcasts shouldBe empty
      Bookkeeping.shuffles() -- shuffles shouldBe empty
    }
    assert(own.storageLevel.useMemory && own.count() == terms.size)
    own.unpersist()
  }
}
