package dev.zkspark.lists

import dev.zkspark.curve.{Curve, Point}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.formats.{FormatSuite, InputFile, PowersOfTau, Ptau}
import dev.zkspark.job.prepare.KnownCeremony
import dev.zkspark.spark.BadInputException
import dev.zkspark.table.RowRange
import dev.zkspark.testing.Terms
import java.nio.file.Path
import java.util.OptionalLong
import org.apache.spark.api.java.JavaSparkContext
import scala.jdk.CollectionConverters._
import scala.jdk.OptionConverters._
import scala.util.Using

class ListsSuite extends FormatSuite {
  private lazy val cluster =
    new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())

  private val known = new KnownCeremony(2, Curve.BN254)
  private lazy val prepared = known.powers ++ known.bases()

  private def input(path: Path) = InputFile.at(cluster.spark, path.toString)

  private def ptau(bytes: Seq[Byte]) = Ptau.read(input(file(bytes.toArray)))

  /** The result, and the rows that were read for it. */
  private def counting[T](work: ListSums => T): (T, Long) =
    Using.resource(cluster.progress("test", 1)) { progress =>
      (work(new ListSums(cluster, progress)), progress.rows.sum)
    }

  private def flaw(check: CeremonyCheck): String = {
    val (found, rows) = counting(check.flaw)
    rows shouldBe check.rows
    found.toScala.getOrElse("none")
  }

  private def flaw(lists: Seq[Seq[Point]]): String = flaw(
    CeremonyCheck.of(ptau(known.ptauOf(lists)))
  )

  private def doubled(lists: Seq[Seq[Point]], list: Int, row: Int) =
    lists.updated(list, lists(list).updated(row, lists(list)(row).twice))

  test("sums of any ranges are those of the definition, and read each row once") {
    val ceremony = new KnownCeremony(3)
    val lists = ptau(ceremony.ptau).powers.lists
    val weights = RandomWeights.draw(Terms.Bls)
    // A list, its rows, and the first power of z. One crosses the end of a run of weights.
    val cases =
      Seq((0, 0, 7, 0), (0, 3, 9, (1 << 20) - 2), (0, 11, 15, 5), (0, 4, 4, 0), (1, 1, 8, 0))
    val sums = cases.map { case (list, start, end, first) =>
      new Sum(lists.get(list), new RowRange(start, end), weights.powersFrom(first))
    }
    val expected = cases.map { case (list, start, end, first) =>
      val points = ceremony.powers(list)
      (start until end)
        .map(row => points(row).multiply(weights.z.pow(first.toLong + row - start)))
        .fold(Point.infinity(points.head.group))(_.add(_))
    }
    for (taskRows <- Seq(4L, 64L)) {
      counting(_.of(sums.asJava, taskRows).asScala) shouldBe (expected, 9 + 4 + 7)
    }
  }

  test("a point outside the subgroup is named by its list and row") {
    val response = new KnownCeremony(3).response.patch(64 + 48 * 9, Terms.OutsideSubgroup, 48)
    val list = PowersOfTau.read(input(file(response.toArray))).powers.tauG1
    val sum = new Sum(list, new RowRange(2, 15), RandomWeights.draw(Terms.Bls).powers)
    intercept[BadInputException](counting(_.of(java.util.List.of(sum), 4))).getMessage should
      include regex "row 9: .*outside the prime-order subgroup .in tau_g1"
  }

  test("a ceremony passes on either curve, at any power, prepared or not") {
    for (ceremony <- Seq(new KnownCeremony(0), new KnownCeremony(1), known)) {
      flaw(CeremonyCheck.of(ptau(ceremony.ptau))) shouldBe "none"
      flaw(CeremonyCheck.of(ptau(ceremony.preparedPtau))) shouldBe "none"
    }
  }

  test("a wrong point fails the check that covers it") {
    for (
      (list, row, cause) <- Seq(
        (0, 0, "tau_g1 does not start with the generator"),
        (1, 0, "tau_g2 does not start with the generator"),
        (1, 1, "different values of tau"),
        (4, 0, "different values of beta"),
        (0, 6, "of tau_g1 are not successive"),
        (1, 2, "of tau_g2 are not successive"),
        (2, 0, "of alpha_tau_g1 are not successive"),
        (3, 3, "of beta_tau_g1 are not successive"),
        (5, 14, "2^3 in lagrange_tau_g1"),
        (6, 2, "2^1 in lagrange_tau_g2"),
        (7, 0, "2^0 in lagrange_alpha_tau_g1"),
        (8, 3, "2^2 in lagrange_beta_tau_g1")
      )
    ) flaw(doubled(prepared, list, row)) should include(cause)
  }

  test("at power 0, the basis of size 2 must still add up to the generator") {
    val least = new KnownCeremony(0, Curve.BN254)
    def flawOf(lists: Seq[Seq[Point]]) = flaw(CeremonyCheck.of(ptau(least.ptauOf(lists))))
    val cut = least.powers ++ least.bases(least.trueLastPower)
    flawOf(cut) shouldBe "none"
    flawOf(doubled(cut, 5, 2)) should include("2^1 in lagrange_tau_g1")
  }

  test("the largest basis may have infinity or the true last power, on roots or on two cosets") {
    for (twoAdicity <- Seq(28, known.power)) {
      def flawOf(lists: Seq[Seq[Point]]) = {
        val read = ptau(known.ptauOf(lists))
        flaw(new CeremonyCheck(read.powers, read.lagrange, twoAdicity))
      }
      val last = known.trueLastPower
      val variants =
        Seq(last.field.zero, last, last.negate).map(known.powers ++ known.bases(_, twoAdicity))
      variants.take(2).map(flawOf) shouldBe Seq("none", "none")
      for (lists <- Seq(variants(2), doubled(variants(1), 5, 7))) {
        flawOf(lists) should include("2^3 in lagrange_tau_g1")
      }
    }
  }

  test("the files of Hermez and of snarkjs pass") {
    for (
      name <- Seq("hermez-ptau/powersOfTau28_hez_final_08.ptau", "snarkjs-ptau/pot5_final.ptau")
    ) {
      val read = Ptau.read(input(sample(name)))
      read.lagrange should have size 4
      flaw(CeremonyCheck.of(read)) shouldBe "none"
    }
  }
}
