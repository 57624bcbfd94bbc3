package dev.zkspark.job.setup

import dev.zkspark.curve.Curve
import dev.zkspark.formats.Layouts.{container, field, littleEndian}
import scala.util.Random

/** A circuit, and its .r1cs file. Each constraint has the wires and values of A, B and C. */
final case class Circuit(
    curve: Curve,
    wires: Int,
    publics: Int,
    constraints: Seq[Seq[Seq[(Int, BigInt)]]]
) {

  /** In circom's order. Half of the public signals are outputs. */
  def sections: Seq[(Int, Array[Byte])] = {
    val counts = Seq(wires, publics / 2, publics - publics / 2, wires - publics - 1)
    val lists = constraints.flatten.flatMap { terms =>
      littleEndian(terms.size) ++
        terms.flatMap { case (wire, value) => littleEndian(wire) ++ littleEndian(value, 32) }
    }
    Seq(
      2 -> lists.toArray,
      1 -> (field(curve.scalars.modulus) ++ counts.flatMap(littleEndian(_)) ++
        littleEndian(wires, 8) ++ littleEndian(constraints.size)),
      3 -> (0 until wires).flatMap(littleEndian(_, 8)).toArray
    )
  }

  def bytes: Array[Byte] = container("r1cs", 1, sections)
}

object Circuit {

  /** Lists may be empty, unsorted or repeat a wire, and values may be zero, or r or more. */
  def random(curve: Curve, wires: Int, publics: Int, rows: Int, seed: Int = 1): Circuit = {
    val (random, r) = (new Random(seed), BigInt(curve.scalars.modulus))
    def value = Seq[BigInt](1, 1, r - 1, 0, 2, r - 256, r, r + 1, BigInt(256, random))
    def term = (random.nextInt(wires), value.apply(random.nextInt(9)))
    Circuit(curve, wires, publics, Seq.fill(rows, 3)(Seq.fill(random.nextInt(4))(term)))
  }
}
