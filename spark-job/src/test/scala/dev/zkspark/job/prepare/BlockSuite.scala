package dev.zkspark.job.prepare

import dev.zkspark.testing.Intercepted
import dev.zkspark.testing.Terms
import dev.zkspark.compute.{Scaling, Transform}
import dev.zkspark.formats.{InputFile, PowersOfTau}
import dev.zkspark.storage.Storage
import dev.zkspark.table.RowRange
import dev.zkspark.testing.SparkSuite
import java.nio.ByteBuffer
import java.nio.file.Files
import java.time.Duration
import org.apache.hadoop.fs.Path
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._

class BlockSuite extends SparkSuite {
  private lazy val context = new JavaSparkContext(spark)
  private lazy val blocks = {
    val file = Files.write(newPath(), new KnownCeremony(3).challenge.toArray)
    val powers = PowersOfTau.read(InputFile.at(context, file.toString)).powers
    new BellmanCeremony(powers).blocks.asScala.map(block => block.name -> block).toMap
  }
  private lazy val lagrange = blocks("tau_g1-3").asInstanceOf[Block.Lagrange]
  private lazy val differences = blocks("h-3").asInstanceOf[Block.Differences]

  /** `fault` changes the arguments and the results of the back end's calls. */
  private def compute(slice: BlockSlice)(fault: PartialFunction[AnyRef, AnyRef]) = {
    def changed(value: AnyRef) = fault.applyOrElse(value, identity[AnyRef])
    val backend = Intercepted(call => changed(call.makeWith(call.arguments.map(changed))))
    val folder = new Path(Files.createDirectory(newPath()).toUri)
    slice.compute(backend, new Pieces(Storage.LOCAL, folder))
  }

  test("a wrong transform, or wrong bytes in a piece, fail the verification") {
    val faults = Seq[PartialFunction[AnyRef, AnyRef]](
      { case t: Transform =>
        val twice = Scaling.geometric(Terms.Field.of(2), Terms.Field.one())
        new Transform(t.logSize, t.count, t.root, t.inputOrder, t.outputOrder, twice, t.after)
      },
      { case points: ByteBuffer if points.limit > 96 => points.put(96, points, 0, 96) },
      { case points: ByteBuffer => points.put(95, (points.get(95) ^ 1).toByte) }
    )
    for (slice <- Seq(BlockSlice.whole(lagrange), BlockSlice.of(differences, new RowRange(2, 6)))) {
      compute(slice)(PartialFunction.empty).piece.bytes shouldBe 96L * slice.rows
      for (fault <- faults) {
        intercept[IllegalStateException](compute(slice)(fault)).getMessage should
          startWith("verification failed")
      }
    }
  }

  test("the time left follows from this run's own pace") {
    val lines = mutable.Buffer.empty[String]
    var now = Duration.ofDays(1)
    val forecast = new Forecast(
      Seq.fill[Block](8)(lagrange).asJava,
      Seq.fill[Block](6)(lagrange).asJava,
      lines += _,
      () => now.toNanos
    )
    for (seconds <- Seq(10, 1, 169, 14220, 0, 10)) {
      now = now.plusSeconds(seconds.toLong)
      forecast.finished(lagrange)
    }
    lines shouldBe Seq(
      "prepare: resuming with 2 of 8 blocks, 25% of the work",
      "prepare: 3 of 8 blocks, 37% of the work, about 50 s left",
      "prepare: 5 of 8 blocks, 62% of the work, about 3 min left",
      "prepare: 6 of 8 blocks, 75% of the work, about 2 h 0 min left"
    )
  }

  test("blocks that run side by side give no estimate until half their work is done") {
    val lines = mutable.Buffer.empty[String]
    var now = Duration.ZERO
    val blocks = Seq.fill[Block](5)(lagrange).asJava
    val forecast = new Forecast(blocks, blocks, lines += _, () => now.toNanos)
    forecast.started(blocks)
    for (_ <- 1 to 3) {
      now = now.plusSeconds(10)
      forecast.finished(lagrange)
    }
    lines.map(_.endsWith("left")) shouldBe Seq(false, false, true)
  }
}
