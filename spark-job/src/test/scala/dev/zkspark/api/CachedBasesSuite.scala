package dev.zkspark.api

import dev.zkspark.compute.{BasesSpec, PointSpec}
import dev.zkspark.cpu.CpuBackend
import dev.zkspark.executor.{Placement, SharedBases}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.testing.{Parquet, Term, Terms}
import java.nio.file.Paths
import org.apache.commons.io.FileUtils
import org.apache.spark.sql.Row
import org.apache.spark.sql.functions.lit
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.DurationInt
import scala.concurrent.{Await, Future}
import scala.util.Using

class CachedBasesSuite extends FrameSuite {
  private val inThree = MsmOptions.builder(G1).baseGroups(3)

  private def scalarsOf(of: Seq[Term]) = Table.of(scalars(of.map(_.scalar)))
  private def keyed(of: Seq[Term]) = Table.of(scalars(of.map(_.scalar)).withColumn("k", lit("a")))
  private def cached[T](body: CachedBases => T) =
    Using.resource(zk.cacheBases(Table.of(points(terms)), inThree.build))(body)

  test("bases serve many MSMs once their files are gone") {
    val path = write(Terms.scattered(Terms.indexed(terms.map(_.pointRow)), 2): _*)
    Using.resource(zk.cacheBases(Table.parquet(path), inThree.build)) { bases =>
      FileUtils.deleteDirectory(Paths.get(path).toFile)
      (bases.size, bases.group) shouldBe (terms.size, G1)
      zk.msm(bases, scalarsOf(terms), inThree.build).hex shouldBe Terms.hex(G1, terms)

      val others = terms.take(20).map(term => term.copy(scalar = term.scalar / 3))
      val later = MsmOptions.builder(G1).prefix(true).scalarsFrom(2).baseGroups(4).build
      val padded = terms.takeRight(2) ++ others
      zk.msm(bases, scalarsOf(padded), later).hex shouldBe Terms.hex(G1, others)
      zk.msm(bases, scalarsOf(padded.take(2)), later).hex shouldBe Terms.hex(G1, Nil)
      drain(zk.msmBy("k", bases, keyed(padded), later)) shouldBe Seq(Seq("a", sum(others)))

      val out = newPath().toString
      zk.msmBy("k", bases, keyed(terms), Output.parquet(out), g1).keys shouldBe 1
      Parquet.read(out).map(row => hex(row.getBinary("point", 0).getBytes)) shouldBe Seq(sum(terms))
    }
  }

  private def takeAllRoomForBases(): Unit = {
    val group = dev.zkspark.curve.Group.BLS12_381_G1
    val all = BasesSpec.of(PointSpec.of(group, false), new CpuBackend().maxBases(group), 1)
    val cpu = new Placement(dev.zkspark.compute.Device.CPU, Placement.NO_CAP, 1, true)
    val nothing = new AutoCloseable { override def close(): Unit = () }
    Using.resource(new SharedBases) {
      _.use[AutoCloseable, Unit](cpu, java.util.List.of(all), (_, _) => nothing, (_, _) => ())
    }
  }

  test("the back end keeps them from call to call, and lost ones come back") {
    val evaluated = spark.longAccumulator
    val inOrder = terms.indices.map(i => Row(i, point(terms(i))))
    val source = frame("index int, point binary", inOrder)
    val counted =
      session.createDataFrame(source.rdd.map { row => evaluated.add(1); row }, source.schema)
    Using.resource(zk.cacheBases(Table.of(counted), g1)) { bases =>
      def msm() = zk.msm(bases, scalarsOf(terms), g1).hex shouldBe Terms.hex(G1, terms)
      msm()
      loseCache()
      msm()
      drain(zk.msmBy("k", bases, keyed(terms), g1)) shouldBe Seq(Seq("a", sum(terms)))
      evaluated.sum shouldBe terms.size

      // A second set fits beside them, but one that needs all the room takes their place.
      Using.resource(zk.cacheBases(Table.of(source), g1)) { second =>
        zk.msm(second, scalarsOf(terms), g1).hex shouldBe Terms.hex(G1, terms)
        msm()
      }
      evaluated.sum shouldBe terms.size
      takeAllRoomForBases()
      msm()
      evaluated.sum shouldBe 2 * terms.size
    }
  }

  test("threads share several sets") {
    val second = Terms.random(G2, 8)
    val g2 = MsmOptions.of(G2)
    cached { first =>
      Using.resource(zk.cacheBases(Table.of(points(second)), g2)) { other =>
        val calls = Seq((first, terms, g1), (other, second, g2)).flatMap {
          case (bases, own, options) =>
            Seq(
              Future(hex(zk.msm(bases, scalarsOf(own), options).uncompressed) shouldBe sum(own)),
              Future(
                drain(zk.msmBy("k", bases, keyed(own), options)) shouldBe Seq(Seq("a", sum(own)))
              )
            )
        }
        Await.result(Future.sequence(calls), 2.minutes)
      }
    }
  }

  test("bad points are refused when they are cached, and bad scalars when they are used") {
    val bad = Table.of(indexed("point", terms.map(point).updated(27, Terms.OutsideSubgroup)))
    refusal(zk.cacheBases(bad, inThree.build)) should
      (startWith("the DataFrame, index 27, column 'point': ") and include("subgroup"))
    cached { bases =>
      val large = terms.updated(27, terms(27).copy(scalar = Terms.R))
      refusal(zk.msm(bases, scalarsOf(large), inThree.build)) should
        startWith("the DataFrame, index 27, column 'scalar': ")
      refusal(zk.msm(bases, scalarsOf(terms.tail), g1)) should include(
        "31 scalars, but there are 32"
      )
    }
  }

  test("they must be open, of the right group, and checked as strictly as is asked") {
    val trusting = MsmOptions.builder(G1).check(PointCheck.CURVE).build
    val bases = zk.cacheBases(Table.of(points(terms)), trusting)
    def msm(options: MsmOptions) = zk.msm(bases, scalarsOf(terms), options)
    msm(trusting).hex shouldBe Terms.hex(G1, terms)
    intercept[IllegalArgumentException](msm(g1)).getMessage should include("check(CURVE)")
    intercept[IllegalArgumentException](msm(MsmOptions.of(G2))).getMessage should include("not G2")
    bases.close()
    bases.close()
    intercept[IllegalStateException](msm(trusting)).getMessage should include("closed")
  }
}
