package org.apache.spark

import org.apache.spark.storage.BlockId
import scala.jdk.CollectionConverters._

/** What a local application holds on to, which only Spark's own package may see. */
object Bookkeeping {
  def listeners(spark: SparkContext): Set[AnyRef] = spark.listenerBus.listeners.asScala.toSet

  def localProperties(spark: SparkContext): Map[String, String] =
    spark.getLocalProperties.asScala.toMap

  def broadcasts(): Set[BlockId] =
    SparkEnv.get.blockManager.getMatchingBlockIds(_.isBroadcast).toSet

  def shuffles(): Set[Int] =
    SparkEnv.get.mapOutputTracker.asInstanceOf[MapOutputTrackerMaster].shuffleStatuses.keySet.toSet
}
