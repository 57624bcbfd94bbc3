package dev.zkspark.job.fft

import dev.zkspark.api.{AsTheApi, FftOptions, Output, Table, WrongResultException}
import dev.zkspark.api.Group.G1
import dev.zkspark.compute.{Backend, ElementKind, VectorSession, VectorSpec}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.job.fft.Definition.Orders
import dev.zkspark.job.fft.Definition.random
import dev.zkspark.storage.output.StagedOutput
import dev.zkspark.table.Columns
import dev.zkspark.table.output
import dev.zkspark.table.scan.ParquetTable
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import dev.zkspark.vector.Fft
import java.lang.reflect.{InvocationHandler, InvocationTargetException, Proxy}
import java.nio.ByteBuffer
import java.nio.file.{Files, Path}
import java.util.{OptionalLong, UUID, List => JavaList}
import org.apache.spark.TaskContext
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.util.Using

class FftFaultSuite extends SparkSuite {
  private val plain = Definition()
  private val scalars = plain.rows(random(64))

  private def refuse(options: FftOptions.Builder, files: Seq[Parquet.Row]*): String = {
    val out = newPath()
    val input = Table.parquet(write(files: _*))
    val message = refusal(zk.fft(input, Output.parquet(out.toString), options.build))
    assert(!Files.exists(out))
    message
  }

  test("a length that fits no transform") {
    refuse(plain.options, scalars.take(33)) should
      endWith("has 33 rows, which is no power of two; --size 64 pads it")
    refuse(plain.options, Nil) should include("has 0 rows")
    refuse(plain.options.size(32), scalars) should include("more than --size 32")
  }

  test("points without their group") {
    refuse(plain.options, Definition(Some(G1)).rows(random(2))) should include("give --group")
  }

  test("a missing or repeated index") {
    def withIndex(index: Long) = Terms.indexed(scalars).updated(9, scalars(9) + ("index" -> index))
    refuse(plain.options, withIndex(64)) should include("row 9, column 'index': index 64 is out")
    refuse(plain.options, withIndex(3)) should include("row 9, column 'index': index 3 is repeated")
  }

  test("a bad value passes through every exchange, and no task is retried") {
    for ((in, out) <- Orders; bad <- Seq(Terms.bytes(Terms.R), null); partitions <- Seq(1, 3)) {
      val options = Definition(inputOrder = in, outputOrder = out).options.partitions(partitions)
      val files = scalars.updated(45, Map("scalar" -> bad)).grouped(40).toSeq
      refuse(options, files: _*) should include("part-1.parquet, row 5, column 'scalar'")
    }
  }

  test("a point outside the subgroup, or off the curve") {
    val points = Definition(Some(G1))
    for ((bad, cause) <- Seq(Terms.OutsideSubgroup -> "subgroup", Terms.OffCurve -> "not on the")) {
      val rows = points.rows(random(16)).updated(11, Map("point" -> bad))
      refuse(points.options.partitions(2), rows) should (include("row 11") and include(cause))
    }
  }

  private def runWith(
      sessions: Sessions,
      kind: ElementKind,
      partitions: Int,
      verify: Boolean,
      out: Path
  ) = {
    val context = JavaSparkContext.fromSparkContext(spark)
    val cluster = new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, _ => ())
    val (rows, column) =
      if (kind == Terms.Scalars) (scalars, "scalar")
      else (Definition(Some(G1)).rows(random(16)), "point")
    val input = write(rows)
    val scan = ParquetTable.open(context, input).scan(Columns.NONE.withElements(column, kind))
    val settings =
      new FftSettings(Fft.plain(Terms.Bls), kind, true, FftSettings.AUTO, verify, partitions)
    Using.resource(StagedOutput.prepareFolder(context, out.toString, false, JavaList.of())) {
      table =>
        new FftJob(cluster, settings, sessions, () => 0)
          .run(input, scan, new output.TableDestination(table))
    }
  }

  test("--verify finds one wrong element in any stage, and nothing is committed") {
    for (
      kind <- Seq(Terms.Scalars, Terms.PointsG1); (partitions, stages) <- Seq(1 -> 1, 2 -> 4);
      stage <- 0 until stages
    ) {
      val out = newPath()
      val failure: IllegalStateException = intercept[WrongResultException](
        AsTheApi.run(() => runWith(new Corrupting(stage), kind, partitions, true, out))
      )
      failure.getMessage should startWith("verification failed")
      assert(!Files.exists(out))
    }
  }

  test("bytes that are no point fail each attempt of a task, and then the job in the same way") {
    val out = newPath()
    intercept[WrongResultException](
      AsTheApi.run(() => runWith(new OffTheCurve, Terms.PointsG1, 1, true, out))
    ).getMessage should (startWith("verification failed") and include("not on the curve"))
    assert(!Files.exists(out))
  }

  test("tasks that fail in every stage are retried, and count once") {
    val out = newPath()
    runWith(new FailingOnce, Terms.Scalars, 2, true, out)
    Parquet.read(out.toString).map(plain.written) shouldBe plain.expected(random(64))
  }

  test("without --verify, that element is all that is wrong") {
    val out = newPath()
    runWith(new Corrupting(3), Terms.Scalars, 2, false, out)
    Parquet
      .read(out.toString)
      .map(plain.written)
      .diff(plain.expected(random(64))) should have size 1
  }
}

/** Sessions that show what each read of several rows gives to a function, which may interfere. */
private abstract class Interfering extends Sessions {
  protected def newInterference(spec: VectorSpec): ByteBuffer => Unit

  override def open(backend: Backend, spec: VectorSpec): VectorSession = {
    val session = backend.openVectors(spec)
    val interfere = newInterference(spec)
    val handler: InvocationHandler = (_, method, args) => {
      val result =
        try method.invoke(session, Option(args).getOrElse(Array.empty[AnyRef]): _*)
        catch { case failure: InvocationTargetException => throw failure.getCause }
      if (method.getName == "read" && args(0) != Int.box(1))
        interfere(result.asInstanceOf[ByteBuffer])
      result
    }
    Proxy
      .newProxyInstance(getClass.getClassLoader, Array(classOf[VectorSession]), handler)
      .asInstanceOf[VectorSession]
  }
}

/** Each task's first attempt fails once it has begun to give its rows. */
private final class FailingOnce extends Interfering {
  override protected def newInterference(spec: VectorSpec): ByteBuffer => Unit =
    _ => require(TaskContext.get().attemptNumber() > 0, "a passing failure")
}

/** Every read gives a first point whose y has a wrong bit. */
private final class OffTheCurve extends Interfering {
  override protected def newInterference(spec: VectorSpec): ByteBuffer => Unit =
    rows => rows.put(95, (rows.get(95) ^ 1).toByte)
}

/** In one stage, task 0 once gives an element in place of its neighbour. */
private final class Corrupting(stage: Int) extends Interfering {
  private val job = UUID.randomUUID

  override protected def newInterference(spec: VectorSpec): ByteBuffer => Unit = {
    var armed = TaskContext.getPartitionId() == 0 && Corrupting.opened(job) == stage
    rows => {
      if (armed) rows.put(0, rows, spec.input.kind.bytes, spec.input.kind.bytes)
      armed = false
    }
  }
}

private object Corrupting {
  private val counts = mutable.Map.empty[UUID, Int]

  /** How many sessions task 0 of a job opened before this one. */
  def opened(job: UUID): Int = synchronized {
    counts(job) = counts.getOrElse(job, -1) + 1
    counts(job)
  }
}
