package dev.zkspark.testing

import dev.zkspark.compute.ElementKind
import dev.zkspark.field.ScalarField
import dev.zkspark.api.Group
import dev.zkspark.curve
import java.util.HexFormat
import scala.collection.concurrent.TrieMap
import scala.util.Random

/** A scalar, and a point whose logarithm is known. */
final case class Term(group: Group, logarithm: BigInt, scalar: BigInt) {
  def pointRow: Parquet.Row = Map("point" -> Terms.point(group, logarithm).toUncompressed)
  def scalarRow: Parquet.Row = Map("scalar" -> Terms.bytes(scalar))
  def row: Parquet.Row = pointRow ++ scalarRow
}

/** The closed form that jobs are tested against: an MSM is G times the sum of scalar times log. */
object Terms {
  val Bls: curve.Curve = curve.Curve.BLS12_381
  val Field: ScalarField = Bls.scalars
  val Scalars: ElementKind = new ElementKind.Scalars(Bls)
  val PointsG1: ElementKind = new ElementKind.Points(Bls.g1)
  val PointsG2: ElementKind = new ElementKind.Points(Bls.g2)

  val R: BigInt = BigInt("73eda753299d7d483339d80809a1d80553bda402fffe5bfeffffffff00000001", 16)

  /** (0, 2), compressed, which is on G1's curve and has order 3. */
  val OutsideSubgroup: Array[Byte] = Array.fill[Byte](48)(0).updated(0, 0x80.toByte)

  /** (0, 3), uncompressed. */
  val OffCurve: Array[Byte] = Array.fill[Byte](96)(0).updated(95, 3.toByte)

  private val points = TrieMap.empty[(Group, BigInt), curve.Point]

  /** Logarithms are short, to keep the points cheap. */
  def random(group: Group, rows: Int, seed: Int = 0): Vector[Term] = {
    val random = new Random(seed)
    Vector.fill(rows)(Term(group, 1 + random.nextInt(1000), BigInt(300, random) % R))
  }

  def sum(group: Group, terms: Seq[Term]): curve.Point =
    point(group, terms.map(term => term.logarithm * term.scalar).sum)

  def hex(group: Group, terms: Seq[Term]): String =
    "0x" + HexFormat.of.formatHex(sum(group, terms).toCompressed)

  def point(group: Group, logarithm: BigInt): curve.Point =
    points.getOrElseUpdate(
      (group, logarithm),
      curve.Point
        .generator(if (group == Group.G1) Bls.g1 else Bls.g2)
        .multiply(Field.fromBigEndianReduced(bytes(logarithm.mod(R))))
    )

  def bytes(scalar: BigInt): Array[Byte] = (new Array[Byte](32) ++ scalar.toByteArray).takeRight(32)

  def indexed(rows: Seq[Parquet.Row]): Seq[Parquet.Row] =
    rows.zipWithIndex.map { case (row, index) => row + ("index" -> index.toLong) }

  /** In a random order, over this many files. */
  def scattered(rows: Seq[Parquet.Row], files: Int): Seq[Seq[Parquet.Row]] =
    new Random(1).shuffle(rows).grouped((rows.size + files - 1) / files).toSeq
}
