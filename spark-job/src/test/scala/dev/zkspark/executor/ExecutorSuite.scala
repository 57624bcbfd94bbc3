package dev.zkspark.executor

import dev.zkspark.compute.{Bases, Device, DeviceFailureException, DeviceUnusableException}
import dev.zkspark.curve.Group
import dev.zkspark.testing.SparkSuite
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.SparkConf
import org.scalatest.concurrent.Eventually.{eventually, timeout}
import org.scalatest.time.SpanSugar._

class ExecutorSuite extends SparkSuite {
  private val cpu = new Placement(Device.CPU, Placement.NO_CAP, 1, true)
  private val oneGpu = "spark.executor.resource.gpu.amount" -> "1"

  private def taskGpus(amount: String) = "spark.task.resource.gpu.amount" -> amount

  private def resources(master: String, settings: (String, String)*) =
    new SparkResources(new SparkConf(false).setMaster(master).setAll(settings))

  test("in local mode every thread shares the GPU") {
    Seq("local", "local[16]", "local[4, 2]").map(resources(_).tasksPerGpu) shouldBe Seq(1, 16, 4)
    resources("local[16]", "spark.task.cpus" -> "2").slots(0, 200) shouldBe 8
  }

  test("GPU amounts are refused in local mode only") {
    for (setting <- Seq(oneGpu, taskGpus("0.5"))) {
      a[DeviceUnusableException] should be thrownBy
        resources("local[2]", setting).refuseLocalGpuAmounts()
      resources("local-cluster[1,2,1024]", setting).refuseLocalGpuAmounts()
    }
  }

  test("a cluster's slots follow its scarcer resource, and count executors still to come") {
    val asked = Seq("spark.executor.instances" -> "5", "spark.executor.cores" -> "8", oneGpu)
    resources("yarn", asked :+ taskGpus("0.0625"): _*).slots(1, 8) shouldBe 40
    resources("yarn", asked :+ taskGpus("0.5"): _*).slots(1, 8) shouldBe 10
    resources("local-cluster[3,4,1024]").slots(1, 4) shouldBe 12
  }

  test("a lost GPU is thrown in local mode, where the JVM is the user's") {
    a[DeviceFailureException] should be thrownBy
      cpu.compute[Unit](_ => throw new DeviceFailureException("lost", true))
  }

  private class CountedBases extends Bases {
    val (loads, frees) = (new AtomicInteger, new AtomicInteger)

    def use(shared: SharedBases)(work: => Unit): Unit =
      shared.use[Unit](cpu, _ => { loads.incrementAndGet(); this }, (_, _) => work)

    override def group = Group.G1
    override def size = 0
    override def close(): Unit = frees.incrementAndGet()
  }

  test("shared bases load once, and are freed when closed and no longer in use") {
    val (shared, bases) = (new SharedBases, new CountedBases)
    bases.use(shared)(())
    bases.use(shared) {
      shared.close()
      bases.frees.get shouldBe 0
    }
    (bases.loads.get, bases.frees.get) shouldBe (1, 1)
  }

  test("Spark frees shared bases when it drops their broadcast") {
    val (broadcast, bases) = (spark.broadcast(new SharedBases), new CountedBases)
    bases.use(broadcast.value)(())
    bases.frees.get shouldBe 0
    broadcast.destroy()
    eventually(timeout(1.minute))(bases.frees.get shouldBe 1)
  }
}
