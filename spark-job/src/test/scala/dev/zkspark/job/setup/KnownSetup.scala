package dev.zkspark.job.setup

import dev.zkspark.curve.{Curve, Group, Point}
import dev.zkspark.formats.Hash
import dev.zkspark.formats.Layouts.{bigEndian, container, field, littleEndian}

/**
 * A ceremony whose secrets are known, and the keys that it gives, from each point's logarithm. It
 * may pretend that its field has no more than 2^power roots of unity.
 */
final class KnownSetup(curve: Curve, power: Int, atTwoAdicity: Boolean = false) {
  import KnownSetup._

  private val (r, size) = (BigInt(curve.scalars.modulus), 1 << power)
  private val (g1, g2) = (curve.g1, curve.g2)
  private def inverse(number: BigInt) = number.modInverse(r)
  private val (tau, alpha, beta) = (inverse(101), inverse(102), inverse(103))
  private val lists = Seq[(Group, BigInt)](g1 -> 1, g2 -> 1, g1 -> alpha, g1 -> beta)

  lazy val unprepared: Sections = {
    val powers = lists.zip(Seq(2 * size - 1, size, size, size)).map { case ((group, factor), n) =>
      stored(group, Seq.tabulate(n)(factor * tau.modPow(_, r)))
    }
    (1 to 7).zip(header(curve, power) +: powers :+ stored(g2, Seq(beta)) :+ littleEndian(0))
  }

  lazy val prepared: Sections = unprepared ++ lists.zipWithIndex.map { case ((group, factor), i) =>
    val largest = if (atTwoAdicity) lagrange(size) ++ onCoset else lagrange(2 * size)
    val blocks = (0 to power).flatMap(log => lagrange(1 << log)) ++ largest.filter(_ => i == 0)
    (12 + i) -> stored(group, blocks.map(_ * factor))
  }

  /** An inverse FFT of powers is a geometric series. The ceremony has 2N - 1 of them. */
  private def lagrange(n: Int): Seq[BigInt] = {
    val step = inverse(BigInt(5).modPow((r - 1) / n, r))
    Seq.iterate(tau, n)(_ * step % r).map { ratio =>
      (ratio.modPow(n.min(2 * size - 1), r) - 1) * inverse(n * (ratio - 1)) % r
    }
  }

  /** H on the coset of 25, by its definition as a sum. Power 2N - 1 is missing. */
  private def onCoset: Seq[BigInt] = {
    val root = BigInt(5).modPow((r - 1) / size, r)
    Seq.iterate(BigInt(25), size)(_ * root % r).map { x =>
      val terms = (0 until size).map { j =>
        ((if (j < size - 1) tau.pow(size + j) else BigInt(0)) - tau.pow(j)) * inverse(x.pow(j))
      }
      terms.sum * inverse(size * (BigInt(25).pow(size) - 1)) % r
    }
  }

  /** The .zkey. `infinity` is the first byte that such a point has in the hash. */
  def key(circuit: Circuit, infinity: Int = 0): Array[Byte] = {
    val signals = (0 to circuit.publics).map(wire => Seq(Seq(wire -> BigInt(1)), Nil, Nil))
    val n = Iterator.iterate(2)(2 * _).find(_ >= circuit.constraints.size + signals.size).get
    val terms = for {
      (lists, row) <- (circuit.constraints ++ signals).zipWithIndex
      (list, matrix) <- lists.zipWithIndex
      (wire, value) <- list
    } yield (matrix, row, wire, value)
    val basis = lagrange(n)
    def at(factors: BigInt*) = (0 until circuit.wires).map { wire =>
      terms.collect { case (matrix, row, `wire`, value) =>
        factors(matrix) * value * basis(row)
      }.sum
    }
    val (ic, l) = at(beta, alpha, 1).splitAt(signals.size)
    val (a, b, doubled) = (at(1, 0, 0), at(0, 1, 0), lagrange(2 * n))
    val h = if (atTwoAdicity && n == size) onCoset else doubled.grouped(2).map(_.last).toSeq
    val d = Seq.tabulate(n - 1)(i => tau.modPow(n + i, r) - tau.modPow(i, r))
    val single =
      Seq[(Group, BigInt)](g1 -> alpha, g1 -> beta, g2 -> beta, g2 -> 1, g1 -> 1, g2 -> 1)

    val hash = new Hash
    def add(group: Group, log: BigInt) = {
      val bytes = times(group, log).toUncompressed
      hash.add(if (log % r == 0) bytes.updated(0, infinity.toByte) else bytes)
    }
    single.foreach { case (group, log) => add(group, log) }
    for ((group, list) <- Seq(g1 -> ic, g1 -> d, g1 -> l, g1 -> a, g1 -> b, g2 -> b)) {
      hash.add(bigEndian(list.size, 4))
      list.foreach(add(group, _))
    }
    val coefficients = terms.filter(_._1 < 2).map { case (matrix, row, wire, value) =>
      Seq(matrix, row, wire).flatMap(littleEndian(_)) ++ littleEndian((value << 512) % r, 32)
    }
    val sizes = Seq(circuit.wires, circuit.publics, n).flatMap(littleEndian(_))
    val points = single.flatMap { case (group, log) => stored(group, Seq(log)) }
    container(
      "zkey",
      1,
      Seq(
        1 -> littleEndian(1),
        2 -> (field(curve.baseField.modulus) ++ field(r) ++ sizes ++ points),
        4 -> (littleEndian(coefficients.size) ++ coefficients.flatten)
      ) ++ Seq(3 -> ic, 9 -> h, 8 -> l, 5 -> a, 6 -> b).map(list =>
        list._1 -> stored(g1, list._2)
      ) ++
        Seq(7 -> stored(g2, b), 10 -> (hash.finish ++ littleEndian(0)))
    )
  }
}

object KnownSetup {
  type Sections = Seq[(Int, Array[Byte])]

  private val multiples = collection.concurrent.TrieMap.empty[(Group, BigInt), Point]

  def ptau(sections: Sections): Array[Byte] = container("ptau", 1, sections)

  def header(curve: Curve, power: Int): Array[Byte] =
    field(curve.baseField.modulus) ++ littleEndian(power) ++ littleEndian(power)

  private def times(group: Group, log: BigInt): Point = multiples.getOrElseUpdate(
    (group, log),
    Point
      .generator(group)
      .multiply(group.curve.scalars.of(log.bigInteger.mod(group.curve.scalars.modulus)))
  )

  /** Little-endian Montgomery numbers, with c0 before c1. */
  def stored(group: Group, logarithms: Seq[BigInt]): Array[Byte] = {
    val (p, width) = (BigInt(group.curve.baseField.modulus), group.curve.baseField.bytes)
    logarithms.map(times(group, _)).toArray.flatMap { point =>
      point.toUncompressed
        .map(byte => if (point.isInfinity) 0.toByte else byte)
        .grouped(group.coordinateBytes)
        .flatMap(_.grouped(width).toSeq.reverse)
        .flatMap(number => littleEndian((BigInt(1, number) << 8 * width) % p, width))
    }
  }
}
