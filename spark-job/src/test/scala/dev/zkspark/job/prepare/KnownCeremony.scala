package dev.zkspark.job.prepare

import dev.zkspark.testing.Terms
import dev.zkspark.curve.{Group, Point}
import dev.zkspark.curve.Group.{BLS12_381_G1 => G1}
import dev.zkspark.curve.Group.{BLS12_381_G2 => G2}
import dev.zkspark.field.Fr
import java.nio.file.{Files, Path}

/** A ceremony whose secrets are known, and its files by the definitions, point by point. */
final class KnownCeremony(val power: Int) {
  import KnownCeremony._

  private val size = 1 << power
  private val (tau, alpha, beta) =
    (Terms.Field.of(101).inverse, Terms.Field.of(102).inverse, Terms.Field.of(103).inverse)
  private val lists = Seq((G1, Terms.Field.one()), (G2, Terms.Field.one()), (G1, alpha), (G1, beta))

  /** The four lists, and beta in G2. */
  private lazy val powers: Seq[Seq[Point]] =
    lists.zip(Seq(2 * size - 1, size, size, size)).map { case ((group, factor), count) =>
      Seq.tabulate(count)(i => times(group, factor.multiply(tau.pow(i.toLong))))
    } :+ Seq(times(G2, beta))

  /** Cut down from a larger ceremony, and with its sections out of order. */
  lazy val ptau: Bytes = container(sections.reverse)

  lazy val preparedPtau: Bytes = container(sections ++ lists.indices.map { list =>
    val blocks = (0 to power).map(log => lagrange(list, 5, log, 1 << log)) ++
      Option.when(list == 0)(lagrange(list, 5, power + 1, 2 * size - 1))
    (12 + list) -> blocks.flatten.flatMap(montgomery)
  })

  lazy val challenge: Bytes = filler(64) ++ powers.flatten.flatMap(_.toUncompressed)
  lazy val response: Bytes = filler(64) ++ powers.flatten.flatMap(_.toCompressed) ++ filler(1152)

  lazy val radixFiles: Map[String, Bytes] = (0 to power).map { log =>
    val n = 1 << log
    val h = Seq.tabulate(n - 1)(i => powers(0)(n + i).add(powers(0)(i).negate))
    val points = powers.drop(2).map(_.head) ++ lists.indices.flatMap(lagrange(_, 7, log, n)) ++ h
    s"phase1radix2m$log" -> points.flatMap(_.toUncompressed)
  }.toMap

  /** The inverse transform of the first `terms` powers is a geometric series in tau / w^i. */
  private def lagrange(list: Int, rootBase: Int, log: Int, terms: Int): Seq[Point] = {
    val (group, factor) = lists(list)
    val step = Terms.Field.rootOfUnity(rootBase, log).inverse
    Seq.iterate(tau, 1 << log)(_.multiply(step)).map { ratio =>
      val divisor = Terms.Field.of(1L << log).multiply(ratio.subtract(Terms.Field.one()))
      val sum = ratio.pow(terms.toLong).subtract(Terms.Field.one()).multiply(divisor.inverse)
      times(group, factor.multiply(sum))
    }
  }

  private def sections: Seq[(Int, Bytes)] = {
    val header = little(48, 4) ++ little(P, 48) ++ little(power, 4) ++ little(power + 3, 4)
    val contributions = little(1, 4) ++ filler(77)
    (1 to 7).zip(header +: powers.map(_.flatMap(montgomery)) :+ contributions)
  }
}

object KnownCeremony {
  type Bytes = Seq[Byte]

  private val Z = -BigInt("d201000000010000", 16)
  private val P = (Z - 1).pow(2) * (Z.pow(4) - Z.pow(2) + 1) / 3 + Z

  def read(file: Path): Bytes = Files.readAllBytes(file).toSeq

  private def times(group: Group, factor: Fr) = Point.generator(group).multiply(factor)

  private def filler(length: Int): Bytes = Seq.tabulate(length)(i => (200 + i).toByte)

  private def little(number: BigInt, length: Int): Bytes =
    Seq.tabulate(length)(i => (number >> (8 * i)).toByte)

  /** Little-endian times 2^384, with c0 before c1. */
  private def montgomery(point: Point): Bytes =
    point.toUncompressed.toSeq
      .grouped(point.group.coordinateBytes)
      .flatMap(_.grouped(48).toSeq.reverse)
      .flatMap(number => little((BigInt(1, number.toArray) << 384) % P, 48))
      .toSeq

  private def container(sections: Seq[(Int, Bytes)]): Bytes =
    "ptau".map(_.toByte) ++ little(1, 4) ++ little(sections.size, 4) ++
      sections.flatMap { case (id, body) => little(id, 4) ++ little(body.size, 8) ++ body }
}
