package dev.zkspark.executor

import dev.zkspark.compute.{
  Bases,
  BasesSpec,
  Device,
  DeviceFailureException,
  DeviceUnusableException,
  PointSpec
}
import dev.zkspark.cpu.CpuBackend
import dev.zkspark.curve.Group
import dev.zkspark.testing.SparkSuite
import java.util.concurrent.atomic.AtomicInteger
import org.apache.spark.SparkConf
import org.scalatest.concurrent.Eventually.{eventually, timeout}
import org.scalatest.time.SpanSugar._
import scala.util.Using

class ExecutorSuite extends SparkSuite {
  private val cpu = new Placement(Device.CPU, Placement.NO_CAP, 1, true)
  private val oneGpu = "spark.executor.resource.gpu.amount" -> "1"

  private def taskGpus(amount: String) = "spark.task.resource.gpu.amount" -> amount

  private def resources(master: String, settings: (String, String)*) =
    new SparkResources(new SparkConf(false).setMaster(master).setAll(settings))

  test("in local mode every thread shares the GPU") {
    Seq("local", "local[16]", "local[4, 2]").map(resources(_).tasksPerGpu) shouldBe Seq(1, 16, 4)
    resources("local[16]", "spark.task.cpus" -> "2").slotsOn(16) shouldBe 8
  }

  test("GPU amounts are refused in local mode only") {
    for (setting <- Seq(oneGpu, taskGpus("0.5"))) {
      a[DeviceUnusableException] should be thrownBy
        resources("local[2]", setting).refuseUnschedulable()
      resources("yarn", setting).refuseUnschedulable()
    }
  }

  test("a fraction of a GPU is for tasks") {
    val half = resources("yarn", oneGpu._1 -> "0.5")
    intercept[DeviceUnusableException](half.refuseUnschedulable()).getMessage should
      include(s"${oneGpu._1} must be a whole number")
  }

  test("an executor that is larger than a worker of local-cluster is refused") {
    def check(settings: (String, String)*) =
      resources("local-cluster[3,2,1024]", settings: _*).refuseUnschedulable()
    check("spark.executor.cores" -> "2", oneGpu, "spark.worker.resource.gpu.amount" -> "1")
    for (setting <- Seq("spark.executor.cores" -> "3", oneGpu)) {
      intercept[DeviceUnusableException](check(setting)).getMessage should include(setting._1)
    }
  }

  test("an executor's slots follow its scarcer resource") {
    Seq("0.0625", "0.5").map(share =>
      resources("yarn", oneGpu, taskGpus(share)).slotsOn(8)
    ) shouldBe
      Seq(8, 2)
  }

  test("a share that leaves one of an executor's GPUs idle is refused, and the better one is not") {
    for (gpus <- 1 to 8; cores <- gpus to 130; share <- Seq("0.0625", "0.5", "1", "2")) {
      def shaped(amount: String) = resources("yarn", oneGpu._1 -> s"$gpus", taskGpus(amount))
      // As Spark places tasks: on the first GPU that has room.
      def used(amount: String) =
        (0 until cores).map(_ / (1 / amount.toDouble).toInt).filter(_ < gpus).distinct.size
      val better = shaped(share).betterTaskGpus(cores)
      better.isPresent shouldBe (share == "2" || used(share) < gpus)
      better.ifPresent { amount =>
        used(amount) shouldBe gpus
        shaped(amount).slotsOn(cores) shouldBe cores / gpus * gpus
        shaped(amount).refuseIdleGpus(cores)
        intercept[DeviceUnusableException](shaped(share).refuseIdleGpus(cores)).getMessage should
          (include(taskGpus(share)._1) and endWith(s"set it to $amount"))
      }
    }
  }

  test("no share helps an executor with more GPUs than cores") {
    val narrow = resources("yarn", oneGpu._1 -> "2", taskGpus("1"))
    intercept[DeviceUnusableException](narrow.refuseIdleGpus(1)).getMessage should
      include("raise spark.executor.cores")
  }

  test("a Spark before 3.5 or after 4 is refused") {
    Seq("3.5.0", "3.5.1-amzn-0", "4.0.0-preview2", "4.10.1").foreach(SparkVersion.requireSupported)
    for (version <- Seq("2.4.8", "3.4.4", "5.0.0")) {
      intercept[DeviceUnusableException](SparkVersion.requireSupported(version)).getMessage should
        startWith(s"this is Spark $version")
    }
  }

  test("a lost GPU is thrown in local mode, where the JVM is the user's") {
    a[DeviceFailureException] should be thrownBy
      cpu.compute[Unit](_ => throw new DeviceFailureException("lost", true))
  }

  /** Claims that part of the room for bases, and takes none. */
  private class CountedBases(share: Double = 0.6) extends Bases {
    private val count = (new CpuBackend().maxBases(group) * share).toInt
    private val sets = java.util.List.of(BasesSpec.of(PointSpec.of(group, false), count, 1))
    val (loads, frees) = (new AtomicInteger, new AtomicInteger)

    def use(shared: SharedBases)(work: => Unit): Unit =
      shared.use[Bases, Unit](
        cpu,
        sets,
        (_, _) => { loads.incrementAndGet(); this },
        (_, _) => work
      )

    override def group = Group.BLS12_381_G1
    override def size = 0
    override def sums(): Int = 1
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

  test("bases that nobody has closed give way to others, and load again when wanted") {
    val (first, second) = (new CountedBases, new CountedBases)
    Using.resources(new SharedBases, new SharedBases) { (earlier, later) =>
      first.use(earlier)(())
      second.use(later)(first.frees.get shouldBe 1)
      first.use(earlier)(second.frees.get shouldBe 1)
    }
    Seq(first, second).map(each => (each.loads.get, each.frees.get)) shouldBe Seq((2, 2), (1, 1))
  }

  test("sets that fit stay together, and the longest unused gives way") {
    val sets = Seq.fill(3)((new CountedBases(0.4), new SharedBases))
    def use(i: Int)(work: => Unit): Unit = sets(i)._1.use(sets(i)._2)(work)
    try {
      use(0)(use(1)(()))
      use(0)(())
      use(2)(())
      use(0)(())
      sets.map { case (each, _) => (each.loads.get, each.frees.get) } shouldBe Seq(
        (1, 0),
        (1, 1),
        (1, 0)
      )
    } finally sets.foreach(_._2.close())
  }

  test("other bases wait for those in use") {
    val (first, second) = (new CountedBases, new CountedBases)
    Using.resources(new SharedBases, new SharedBases) { (earlier, later) =>
      val waiter = new Thread(() => second.use(later)(()))
      first.use(earlier) {
        waiter.start()
        eventually(timeout(1.minute))(waiter.getState shouldBe Thread.State.WAITING)
        (first.frees.get, second.loads.get) shouldBe (0, 0)
      }
      waiter.join()
      (first.frees.get, second.loads.get) shouldBe (1, 1)
    }
  }

  test("Spark frees shared bases when it drops their broadcast") {
    val (broadcast, bases) = (spark.broadcast(new SharedBases), new CountedBases)
    bases.use(broadcast.value)(())
    bases.frees.get shouldBe 0
    broadcast.destroy()
    eventually(timeout(1.minute))(bases.frees.get shouldBe 1)
  }
}
