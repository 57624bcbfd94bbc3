package dev.zkspark.cluster

import org.apache.spark.TaskContext
import org.apache.spark.api.plugin.{DriverPlugin, ExecutorPlugin, SparkPlugin}

/** Passes the [[Trap]] when a task between two shuffles has done its work, but not yet said so. */
final class TrappedShuffle extends SparkPlugin {
  override def driverPlugin(): DriverPlugin = null

  override def executorPlugin(): ExecutorPlugin = new ExecutorPlugin {
    override def onTaskStart(): Unit = TaskContext.get().addTaskCompletionListener[Unit] { task =>
      val metrics = task.taskMetrics()
      if (
        metrics.shuffleReadMetrics.recordsRead > 0 && metrics.shuffleWriteMetrics.bytesWritten > 0
      ) Trap.pass(Trap.Exchange)
    }
  }
}
