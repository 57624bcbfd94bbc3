package dev.zkspark.testing

import java.util.HexFormat

import dev.zkspark.api.{Group, PointEncoding}

/** BN254 by chord and tangent in BigInt, with none of our code. The constants are EIP-197's. */
object Bn254 {
  private val Z = BigInt("44e992b44a6909f1", 16)
  val P: BigInt = 36 * Z.pow(4) + 36 * Z.pow(3) + 24 * Z.pow(2) + 6 * Z + 1
  val R: BigInt = P - 6 * Z.pow(2)

  /** A coordinate. In G1, c1 is zero. */
  final case class Fp2(c0: BigInt, c1: BigInt = 0) {
    def -(that: Fp2): Fp2 = Fp2((c0 - that.c0).mod(P), (c1 - that.c1).mod(P))
    def *(that: Fp2): Fp2 =
      Fp2((c0 * that.c0 - c1 * that.c1).mod(P), (c0 * that.c1 + c1 * that.c0).mod(P))
    def /(that: Fp2): Fp2 =
      this * Fp2(that.c0, -that.c1) * Fp2((that.c0.pow(2) + that.c1.pow(2)).modInverse(P))
    def isLarger: Boolean = (if (c1 != 0) c1 else c0) > P / 2
  }

  /** Infinity has no coordinates. */
  final case class Point(group: Group, xy: Option[(Fp2, Fp2)]) {
    def +(that: Point): Point = (xy, that.xy) match {
      case (Some((x1, y1)), Some((x2, y2))) if x1 != x2 || y1 == y2 =>
        val slope = if (x1 == x2) Fp2(3) * x1 * x1 / (Fp2(2) * y1) else (y2 - y1) / (x2 - x1)
        val x = slope * slope - x1 - x2
        Point(group, Some((x, slope * (x1 - x) - y1)))
      case (Some(_), Some(_)) => Point(group, None)
      case _                  => Point(group, xy.orElse(that.xy))
    }

    def bytes(
        encoding: PointEncoding = PointEncoding.GNARK,
        compressed: Boolean = false
    ): Array[Byte] = {
      val (x, y) = xy.getOrElse((Fp2(0), Fp2(0)))
      val coordinates = (if (compressed) Seq(x) else Seq(x, y))
        .map(c => if (group == Group.G1) Seq(c.c0) else Seq(c.c0, c.c1))
      def little(factor: BigInt) =
        coordinates.flatten.flatMap(n => Terms.bytes(n * factor % P).reverse).toArray
      def flagged(all: Array[Byte], at: Int, flags: Int) = all.updated(at, (all(at) | flags).toByte)
      encoding match {
        case PointEncoding.MONTGOMERY    => little(BigInt(1) << 256)
        case PointEncoding.LITTLE_ENDIAN => little(1)
        case PointEncoding.ARKWORKS =>
          val plain = little(1)
          flagged(plain, plain.length - 1, if (xy.isEmpty) 0x40 else if (y.isLarger) 0x80 else 0)
        case _ =>
          val flags = if (xy.isEmpty) 0x40 else if (y.isLarger) 0xc0 else 0x80
          val plain = coordinates.flatMap(_.reverse).flatMap(Terms.bytes).toArray
          flagged(plain, 0, if (compressed) flags else 0)
      }
    }

    /** As an MSM's result is printed. */
    def hex(compressed: Boolean = true): String =
      "0x" + HexFormat.of.formatHex(bytes(compressed = compressed))
  }

  private val generators = Map(
    Group.G1 -> (Fp2(1), Fp2(2)),
    Group.G2 -> (
      Fp2(
        BigInt("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed", 16),
        BigInt("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2", 16)
      ),
      Fp2(
        BigInt("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa", 16),
        BigInt("090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b", 16)
      )
    )
  )

  /** The generator times `logarithm`. */
  def point(group: Group, logarithm: BigInt): Point =
    times(Point(group, Some(generators(group))), logarithm.mod(R))

  def times(point: Point, factor: BigInt): Point =
    factor.toString(2).foldLeft(Point(point.group, None)) { (sum, bit) =>
      if (bit == '1') sum + sum + point else sum + sum
    }

  /** Reads an uncompressed point that is not infinity. */
  def parse(group: Group, bytes: Array[Byte]): Point = {
    val n = bytes.grouped(32).map(BigInt(1, _)).toSeq
    val xy = if (group == Group.G1) (Fp2(n(0)), Fp2(n(1))) else (Fp2(n(1), n(0)), Fp2(n(3), n(2)))
    Point(group, Some(xy))
  }

  def evaluate(coefficients: Seq[BigInt], x: BigInt): BigInt =
    coefficients.foldRight(BigInt(0))((term, rest) => (term + rest * x).mod(R))

  /** The forward FFT, by its definition. */
  def fft(coefficients: Seq[BigInt], root: Int, shift: BigInt = 1): Seq[BigInt] = {
    val w = BigInt(root).modPow((R - 1) / coefficients.size, R)
    coefficients.indices.map(i => evaluate(coefficients, shift * w.modPow(i, R)))
  }
}
