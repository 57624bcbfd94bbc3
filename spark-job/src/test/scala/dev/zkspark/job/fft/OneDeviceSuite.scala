package dev.zkspark.job.fft

import dev.zkspark.compute.{Backend, BasesPlan, Order, VectorSession, VectorSpec}
import dev.zkspark.executor.{Claim, Cluster, DeviceChoice, Placement, SharedBases}
import dev.zkspark.storage.output.StagedOutput
import dev.zkspark.table.Columns
import dev.zkspark.table.output.TableDestination
import dev.zkspark.table.scan.ParquetTable
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import dev.zkspark.vector.Fft
import java.util.concurrent.atomic.AtomicInteger
import java.util.function.BiFunction
import java.util.{List => JavaList, OptionalLong}
import org.apache.spark.TaskContext
import org.apache.spark.api.java.JavaSparkContext
import scala.util.Using

/** The FFT through a stash, which only a GPU takes by itself. */
class OneDeviceSuite extends SparkSuite {
  private lazy val context = JavaSparkContext.fromSparkContext(spark)
  private lazy val cluster = new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, _ => ())
  private val values = Definition.random(32)

  /** Checks the result, and counts the tasks' sessions. */
  private def sessions(fft: Definition, rival: Boolean): Int = {
    val (input, out) = (write(fft.rows(values)), newPath().toString)
    val orders = Seq(fft.inputOrder, fft.outputOrder).map(order => Order.valueOf(order.name))
    val transform =
      new Fft(7, fft.inverse, Terms.Bls.scalars.of(fft.shift.bigInteger), orders(0), orders(1))
    val settings =
      new FftSettings(transform, Terms.Scalars, true, FftSettings.AUTO, true, OneDeviceSuite.Tasks)
    val scan =
      ParquetTable.open(context, input).scan(Columns.NONE.withElements("scalar", Terms.Scalars))
    OneDeviceSuite.opened.set(0)
    OneDeviceSuite.rival = Option.when(rival)(cluster.placement)
    val room: java.util.function.LongSupplier = () => 32
    Using.resource(StagedOutput.prepareFolder(context, out, false, JavaList.of())) { table =>
      val destination = new TableDestination(table)
      val job = new FftJob(cluster, settings, OneDeviceSuite.Counting, room)
      withoutFailedTasks(job.run(input, scan, destination))
    }
    Parquet.read(out).map(fft.written) shouldBe fft.expected(values)
    OneDeviceSuite.opened.get
  }

  test("every order takes two sessions for each task, and gives the defining sums") {
    for (((in, out), i) <- Definition.Orders.zipWithIndex) {
      sessions(
        Definition(None, i % 2 == 0, 7, 3, in, out),
        rival = false
      ) shouldBe 2 * OneDeviceSuite.Tasks
    }
  }

  test("if another job takes the stash's room, the FFT shuffles instead") {
    sessions(Definition(), rival = true) should be > 5 * OneDeviceSuite.Tasks
  }
}

private object OneDeviceSuite {

  /** One more than the slots, so that the last starts after another has ended. */
  val Tasks = 4
  val opened = new AtomicInteger
  @volatile var rival: Option[Placement] = None

  private def takeAllRoom(placement: Placement): Unit = Using.resource(new SharedBases) { rival =>
    val load: BiFunction[Backend, JavaList[BasesPlan], AutoCloseable] = (_, _) => () => ()
    val work: BiFunction[Backend, AutoCloseable, Unit] = (_, _) => ()
    rival.use(placement, new Claim(JavaList.of(), Long.MaxValue / 2, 0), load, work)
  }

  object Counting extends Sessions {
    override def open(backend: Backend, spec: VectorSpec): VectorSession = {
      if (opened.incrementAndGet() > Tasks) {
        TaskContext.get().addTaskCompletionListener[Unit](_ => rival.foreach(takeAllRoom))
      }
      backend.openVectors(spec)
    }
  }
}
