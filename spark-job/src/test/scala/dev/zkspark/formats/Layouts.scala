package dev.zkspark.formats

import dev.zkspark.api.{Group, PointEncoding, ScalarEncoding}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.testing.Terms

/** Builds other tools' files with BigInt, from points that are given by their logarithms. */
object Layouts {
  val P: BigInt = BigInt(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    16
  )

  /** The point encodings that this object can write. */
  val Encodings: Seq[PointEncoding] =
    PointEncoding.values.toSeq.diff(Seq(PointEncoding.GNARK, PointEncoding.ARKWORKS))

  /** A list of points. Logarithm 0 is infinity. */
  final case class Points(name: String, group: Group, logarithms: Seq[Int]) {
    def bytes(encoding: PointEncoding, compressed: Boolean = false): Array[Byte] =
      logarithms.flatMap(point(group, _, encoding, compressed)).toArray
    def montgomery: Array[Byte] = bytes(PointEncoding.MONTGOMERY)
    def zcash: Array[Byte] = bytes(PointEncoding.ZCASH)
  }

  def bigEndian(number: BigInt, size: Int): Array[Byte] =
    (new Array[Byte](size) ++ number.toByteArray).takeRight(size)

  def littleEndian(number: BigInt, size: Int = 4): Array[Byte] = bigEndian(number, size).reverse

  def point(group: Group, log: Int, encoding: PointEncoding, compressed: Boolean): Array[Byte] = {
    val value = Terms.point(group, log)
    val zcash = value.toUncompressed
    val numbers =
      zcash.grouped(zcash.length / 2).flatMap(_.grouped(48).toSeq.reverse).toArray.map { bytes =>
        if (log == 0) BigInt(0) else BigInt(1, bytes)
      }
    encoding match {
      case PointEncoding.ZCASH   => if (compressed) value.toCompressed else zcash
      case PointEncoding.EIP2537 => numbers.flatMap(bigEndian(_, 64))
      case PointEncoding.MONTGOMERY =>
        numbers.flatMap(number => littleEndian((number << 384) % P, 48))
      case PointEncoding.LITTLE_ENDIAN => numbers.flatMap(littleEndian(_, 48))
      case other                       => throw new IllegalArgumentException(other.toString)
    }
  }

  def scalar(value: BigInt, encoding: ScalarEncoding): Array[Byte] = encoding match {
    case ScalarEncoding.LITTLE_ENDIAN => littleEndian(value, 32)
    case ScalarEncoding.MONTGOMERY    => littleEndian((value << 256) % Terms.R, 32)
    case _                            => bigEndian(value, 32)
  }

  def container(magic: String, version: Int, sections: Seq[(Int, Array[Byte])]): Array[Byte] =
    magic.getBytes("US-ASCII") ++ littleEndian(version) ++ littleEndian(sections.size) ++
      sections.toArray.flatMap { case (id, body) =>
        littleEndian(id) ++ littleEndian(body.length, 8) ++ body
      }

  def field(modulus: BigInt): Array[Byte] = {
    val size = (modulus.bitLength + 63) / 64 * 8
    littleEndian(size) ++ littleEndian(modulus, size)
  }

  /** The four lists of a ceremony and its single point. No import depends on their being powers. */
  def powers(power: Int): Seq[Points] = {
    val size = 1 << power
    def from(first: Int, count: Int) = (0 until count).map(i => first + i % 97)
    Seq(
      Points("tau_g1", G1, from(1, 2 * size - 1)),
      Points("tau_g2", G2, from(1, size)),
      Points("alpha_tau_g1", G1, from(3, size)),
      Points("beta_tau_g1", G1, from(5, size)),
      Points("beta_g2", G2, Seq(5))
    )
  }

  def ptauSections(power: Int, modulus: BigInt = P): Seq[(Int, Array[Byte])] =
    (1 -> (field(modulus) ++ littleEndian(power) ++ littleEndian(28))) +:
      (2 to 6).zip(powers(power).map(_.montgomery)) :+ (7 -> littleEndian(0))

  def ptau(power: Int): Array[Byte] = container("ptau", 1, ptauSections(power))

  def powersOfTau(power: Int, response: Boolean): Array[Byte] =
    Array.fill(64)(0xab.toByte) ++ powers(power).flatMap(_.bytes(PointEncoding.ZCASH, response)) ++
      new Array[Byte](if (response) 1152 else 0)

  val keyPoints: Seq[Points] =
    Seq("alpha_g1", "beta_g1", "beta_g2", "gamma_g2", "delta_g1", "delta_g2").zipWithIndex.map {
      case (name, i) => Points(name, if (name.endsWith("2")) G2 else G1, Seq(40 + i))
    }

  /** For five variables, of which one besides the constant is public. */
  val keyLists: Seq[Points] = Seq(
    Points("ic", G1, Seq(1, 2)),
    Points("a", G1, Seq(3, 4, 0, 5, 6)),
    Points("b_g1", G1, Seq(0, 7, 8, 0, 9)),
    Points("b_g2", G2, Seq(0, 7, 8, 0, 9)),
    Points("l", G1, Seq(10, 11, 12)),
    Points("h", G1, 13 to 20)
  )

  def keyList(name: String): Points = keyLists.find(_.name == name).get

  /** Its sections are not in the order of their ids, and neither are snarkjs's. */
  def zkeySections(
      protocol: Int = 1,
      p: BigInt = P,
      variables: Int = 5
  ): Seq[(Int, Array[Byte])] = {
    val header =
      field(p) ++ field(Terms.R) ++ littleEndian(variables) ++ littleEndian(1) ++ littleEndian(8)
    Seq(1 -> littleEndian(protocol), 2 -> (header ++ keyPoints.flatMap(_.montgomery))) ++
      Seq(3, 5, 6, 7, 8, 9).zip(keyLists.map(_.montgomery)).reverse ++ Seq(
        4 -> littleEndian(0),
        10 -> littleEndian(0)
      )
  }

  def zkey(protocol: Int = 1, p: BigInt = P, variables: Int = 5): Array[Byte] =
    container("zkey", 1, zkeySections(protocol, p, variables))

  def bellman: Array[Byte] =
    keyPoints.flatMap(_.zcash).toArray ++ Seq("ic", "h", "l", "a", "b_g1", "b_g2")
      .map(keyList)
      .flatMap(list => bigEndian(list.logarithms.size, 4) ++ list.zcash)

  def wtns(values: Seq[BigInt], r: BigInt = Terms.R): Array[Byte] =
    container(
      "wtns",
      2,
      Seq(
        1 -> (field(r) ++ littleEndian(values.size)),
        2 -> values.flatMap(littleEndian(_, 32)).toArray
      )
    )
}
