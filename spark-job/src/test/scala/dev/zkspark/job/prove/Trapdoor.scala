package dev.zkspark.job.prove

import dev.zkspark.compute.{PointEncoder, PointLayout}
import dev.zkspark.curve.{Curve, Group, Point}
import dev.zkspark.formats.Layouts
import dev.zkspark.formats.Layouts.{field, littleEndian}
import scala.util.Random

/** A circuit whose key is made from known secrets by Groth's formulas, with none of our setup. */
final case class Trapdoor(curve: Curve, variables: Int, publics: Int, rows: Seq[Trapdoor.Row]) {
  val r: BigInt = curve.scalars.modulus
  private val Seq(tau, alpha, beta, gamma, delta) = (1 to 5).map(i => BigInt(7).modPow(999 + i, r))
  private val allRows = rows ++ (0 to publics).map(i => Seq(Seq(i -> BigInt(1)), Nil, Nil))
  private val domain = Iterator.iterate(2)(_ * 2).find(_ >= allRows.size).get

  private def lagrange(size: Int, index: Int) = {
    val node = BigInt(5).modPow((r - 1) / size * index, r)
    (tau.modPow(size, r) - 1) * node * (size * (tau - node)).modInverse(r)
  }

  private def atTau(matrix: Int)(wire: Int) = allRows.zipWithIndex.flatMap { case (row, j) =>
    row(matrix).collect { case (`wire`, value) => value * lagrange(domain, j) }
  }.sum

  private def mixed(wire: Int) = beta * atTau(0)(wire) + alpha * atTau(1)(wire) + atTau(2)(wire)

  private def points(group: Group, logarithms: Seq[BigInt]) = logarithms.toArray.flatMap { log =>
    val point =
      if (log == 0) Point.infinity(group)
      else Point.generator(group).multiply(curve.scalars.of(log.bigInteger))
    PointEncoder.encode(point, PointLayout.MONTGOMERY)
  }

  /** Section 4's records, in the order of their rows. */
  val coefficients: Seq[Array[Byte]] = for {
    (row, j) <- allRows.zipWithIndex
    matrix <- 0 to 1
    (wire, value) <- row(matrix)
  } yield Seq(matrix, j, wire).flatMap(littleEndian(_)).toArray ++
    littleEndian((value << 512).mod(r), 32)

  lazy val sections: Map[Int, Array[Byte]] = {
    val (g1, g2, wires) = (curve.g1, curve.g2, 0 until variables)
    Map(
      1 -> littleEndian(1),
      2 -> (field(curve.baseField.modulus) ++ field(r) ++
        Seq(variables, publics, domain).flatMap(littleEndian(_)) ++ points(g1, Seq(alpha, beta)) ++
        points(g2, Seq(beta, gamma)) ++ points(g1, Seq(delta)) ++ points(g2, Seq(delta))),
      3 -> points(g1, (0 to publics).map(mixed(_) * gamma.modInverse(r))),
      4 -> section4(coefficients),
      5 -> points(g1, wires.map(atTau(0))),
      6 -> points(g1, wires.map(atTau(1))),
      7 -> points(g2, wires.map(atTau(1))),
      8 -> points(g1, wires.drop(publics + 1).map(mixed(_) * delta.modInverse(r))),
      9 -> points(
        g1,
        (0 until domain).map(i => lagrange(2 * domain, 2 * i + 1) * delta.modInverse(r))
      ),
      10 -> new Array[Byte](68)
    )
  }

  def section4(records: Seq[Array[Byte]]): Array[Byte] =
    littleEndian(records.size) ++ records.flatten

  /** With its sections in no order, and some of them replaced. */
  def zkey(changes: (Int, Array[Byte])*): Array[Byte] =
    Layouts.container("zkey", 1, new Random(1).shuffle((sections ++ changes).toSeq))

  def r1cs: Array[Byte] = {
    val counts = Seq(variables, 0, publics, 0, variables, 0, rows.size).flatMap(littleEndian(_))
    val constraints = rows.flatten.flatMap { terms =>
      littleEndian(terms.size) ++
        terms.flatMap { case (wire, value) => littleEndian(wire) ++ littleEndian(value.mod(r), 32) }
    }
    Layouts.container("r1cs", 1, Seq(2 -> constraints.toArray, 1 -> (field(r) ++ counts)))
  }

  /** The same circuit with wire i moved to i * stride, and unused wires between. */
  def spaced(stride: Int): Trapdoor = {
    require(publics == 0, "public wires come first")
    val moved = rows.map(_.map(_.map { case (wire, value) => wire * stride -> value }))
    copy(variables = variables * stride, rows = moved)
  }

  def wtns(values: Seq[BigInt]): Array[Byte] = Layouts.wtns(values, r)
}

object Trapdoor {

  /** The terms of A, B and C, each a wire and a value. */
  type Row = Seq[Seq[(Int, BigInt)]]

  /** Row j says (w[j + 1] + 3)(w[1] + w[1] - 2^200) = w[j + 2]. So two wires are in every row. */
  def chain(curve: Curve, rows: Int, publics: Int): Trapdoor = Trapdoor(
    curve,
    rows + 2,
    publics,
    (0 until rows).map { j =>
      Seq(
        Seq(j + 1 -> BigInt(1), 0 -> BigInt(3)),
        Seq(1 -> BigInt(1), 0 -> -BigInt(2).pow(200), 1 -> BigInt(1)),
        Seq(j + 2 -> BigInt(1))
      )
    }
  )

  def witness(chain: Trapdoor, x: BigInt): Seq[BigInt] = BigInt(1) +:
    Seq.iterate(x, chain.variables - 1)(w => ((w + 3) * (2 * x - BigInt(2).pow(200))).mod(chain.r))
}
