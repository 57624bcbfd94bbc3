package dev.zkspark.cluster

import java.lang.reflect.InvocationTargetException
import java.util.{Map => JavaMap}
import org.apache.spark.api.plugin.{DriverPlugin, ExecutorPlugin, PluginContext, SparkPlugin}

/** Has each new executor unpack JCuda's library, which it would not do on a host without a GPU. */
final class EarlyCudaLoad extends SparkPlugin {
  override def driverPlugin(): DriverPlugin = null

  override def executorPlugin(): ExecutorPlugin = new ExecutorPlugin {
    override def init(context: PluginContext, settings: JavaMap[String, String]): Unit = {
      val load =
        Class.forName("dev.zkspark.cuda.Driver").getDeclaredMethod("initialiseInPrivateFolder")
      load.setAccessible(true)
      try load.invoke(null)
      catch {
        // The library is unpacked, but it needs NVIDIA's driver.
        case e: InvocationTargetException if e.getCause.isInstanceOf[UnsatisfiedLinkError] =>
      }
    }
  }
}
