package dev.zkspark.job.prepare

import dev.zkspark.curve.{Curve, Group, Point}
import dev.zkspark.field.Fr
import java.nio.file.{Files, Path}
import scala.collection.concurrent.TrieMap

/** A ceremony whose secrets are known, and its files by the definitions, point by point. */
final class KnownCeremony(val power: Int, curve: Curve = Curve.BLS12_381) {
  import KnownCeremony._

  private val (size, field, g1, g2) = (1 << power, curve.scalars, curve.g1, curve.g2)
  private val (tau, alpha, beta) =
    (field.of(101).inverse, field.of(102).inverse, field.of(103).inverse)
  private val lists = Seq((g1, field.one), (g2, field.one), (g1, alpha), (g1, beta))
  private val (p, width) = (BigInt(curve.baseField.modulus), g1.coordinateBytes)

  /** The four lists, and beta in G2. */
  lazy val powers: Seq[Seq[Point]] =
    lists.zip(Seq(2 * size - 1, size, size, size)).map { case ((group, factor), count) =>
      Seq.tabulate(count)(i => times(group, factor.multiply(tau.pow(i.toLong))))
    } :+ Seq(times(g2, beta))

  /** Cut down from a larger ceremony, and with its sections out of order. */
  lazy val ptau: Bytes = container(sections(powers, power + 3, oneContribution).reverse)

  lazy val preparedPtau: Bytes = ptauOf(powers ++ bases())

  lazy val challenge: Bytes = filler(64) ++ powers.flatten.flatMap(_.toUncompressed)

  lazy val response: Bytes = filler(64) ++ powers.flatten.flatMap(compressed) ++ filler(24 * width)

  lazy val radixFiles: Map[String, Bytes] = (0 to power).map { log =>
    val n = 1 << log
    val h = Seq.tabulate(n - 1)(i => powers(0)(n + i).add(powers(0)(i).negate))
    val points = powers.drop(2).map(_.head) ++ lists.indices.flatMap(lagrange(_, 7, log, n)) ++ h
    s"phase1radix2m$log" -> points.flatMap(_.toUncompressed)
  }.toMap

  /** A .ptau file of five lists, or of nine if it is prepared. */
  def ptauOf(
      points: Seq[Seq[Point]],
      ceremonyPower: Int = power + 3,
      contributions: Bytes = oneContribution
  ): Bytes = container(sections(points, ceremonyPower, contributions))

  /** The four Lagrange sections. `lastPower` is what the largest basis has for tau^(2N - 1). */
  def bases(lastPower: Fr = field.zero, twoAdicity: Int = field.maxLogSize): Seq[Seq[Point]] =
    lists.indices.map { list =>
      (0 to power).flatMap(log => lagrange(list, 5, log, 1 << log)) ++
        (if (list == 0) largestBasis(lastPower, twoAdicity) else Nil)
    }

  def trueLastPower: Fr = tau.pow(2L * size - 1)

  /** The inverse transform of the first `terms` powers is a geometric series in tau / w^i. */
  private def lagrange(list: Int, rootBase: Int, log: Int, terms: Int): Seq[Point] = {
    val (group, factor) = lists(list)
    val step = field.rootOfUnity(rootBase, log).inverse
    Seq.iterate(tau, 1 << log)(_.multiply(step)).map { ratio =>
      val divisor = field.of(1L << log).multiply(ratio.subtract(field.one))
      val sum = ratio.pow(terms.toLong).subtract(field.one).multiply(divisor.inverse)
      times(group, factor.multiply(sum))
    }
  }

  /** By Lagrange's product formula, with another value in place of the top power of tau. */
  private def largestBasis(lastPower: Fr, twoAdicity: Int): Seq[Point] = {
    def roots(log: Int) = Seq.iterate(field.one, 1 << log)(_.multiply(field.rootOfUnity(5, log)))
    val nodes =
      if (power < twoAdicity) roots(power + 1)
      else roots(power) ++ roots(power).map(_.multiply(field.of(25)))
    nodes.map { node =>
      def product(x: Fr) = nodes.filter(_ != node).map(x.subtract).reduce(_.multiply(_))
      times(g1, product(tau).subtract(trueLastPower).add(lastPower).multiply(product(node).inverse))
    }
  }

  private def sections(points: Seq[Seq[Point]], ceremonyPower: Int, contributions: Bytes) = {
    val header =
      little(width, 4) ++ little(p, width) ++ little(power, 4) ++ little(ceremonyPower, 4)
    val (plain, lagrange) = points.map(_.flatMap(montgomery)).splitAt(5)
    (1 to 7).zip(header +: plain :+ contributions) ++ (12 to 15).zip(lagrange)
  }

  /** Little-endian times 2^384 or 2^256, with c0 before c1. */
  private def montgomery(point: Point): Bytes =
    point.toUncompressed.toSeq
      .grouped(point.group.coordinateBytes)
      .flatMap(_.grouped(width).toSeq.reverse)
      .flatMap(number => little((BigInt(1, number.toArray) << 8 * width) % p, width))
      .toSeq

  /** On BN254, only gnark's flag for the larger y is kept, as the top bit. */
  private def compressed(point: Point): Bytes = {
    val bytes = point.toCompressed.toSeq
    if (curve == Curve.BLS12_381) bytes
    else bytes.updated(0, (bytes(0) & 0x3f | (bytes(0) & 0x40) << 1).toByte)
  }
}

object KnownCeremony {
  type Bytes = Seq[Byte]

  private val oneContribution = little(1, 4) ++ filler(77)

  /** Ceremonies of all powers share their points. */
  private val multiples = TrieMap.empty[(Group, Fr), Point]

  def read(file: Path): Bytes = Files.readAllBytes(file).toSeq

  private def times(group: Group, factor: Fr) =
    multiples.getOrElseUpdate((group, factor), Point.generator(group).multiply(factor))

  private def filler(length: Int): Bytes = Seq.tabulate(length)(i => (200 + i).toByte)

  private def little(number: BigInt, length: Int): Bytes =
    Seq.tabulate(length)(i => (number >> (8 * i)).toByte)

  private def container(sections: Seq[(Int, Bytes)]): Bytes =
    "ptau".map(_.toByte) ++ little(1, 4) ++ little(sections.size, 4) ++
      sections.flatMap { case (id, body) => little(id, 4) ++ little(body.size, 8) ++ body }
}
