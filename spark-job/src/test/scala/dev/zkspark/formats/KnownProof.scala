package dev.zkspark.formats

import dev.zkspark.curve.{Curve, Group, Point}
import scala.util.Random

/**
 * A key whose logarithms are known, and a proof that solves its equation: A B = alpha beta + gamma
 * (IC_0 + the sum of signal_i IC_i) + delta C. The JSON is written here, without our writer.
 */
final case class KnownProof(curve: Curve, publics: Int) {
  val r: BigInt = curve.scalars.modulus
  private val random = new Random(publics)
  private val Seq(alpha, beta, gamma, delta, a, b) = Seq.fill(6)(BigInt(250, random)): @unchecked

  /** The second point is infinity, unless it is the last. */
  private val ic = (0 to publics).map(i => BigInt(if (i == 1 && publics > 1) 0 else 1 + i % 7))

  val values: Seq[BigInt] =
    (Seq(r - 1, BigInt(0)) ++ Seq.fill(publics)(BigInt(250, random))).take(publics)

  private val sum = ic.zip(BigInt(1) +: values).map { case (log, value) => log * value }.sum
  private val c = (a * b - alpha * beta - gamma * sum) * delta.modInverse(r)
  private val name = if (curve == Curve.BN254) "bn128" else "bls12381"

  lazy val keyFields: Map[String, String] = Map(
    "IC" -> ic
      .map(ic.distinct.map(log => log -> point(curve.g1, log)).toMap)
      .mkString("[", ",", "]"),
    "vk_alpha_1" -> point(curve.g1, alpha),
    "vk_beta_2" -> point(curve.g2, beta),
    "vk_gamma_2" -> point(curve.g2, gamma),
    "vk_delta_2" -> point(curve.g2, delta),
    "nPublic" -> publics.toString
  ) ++ labels

  lazy val proofFields: Map[String, String] = Map(
    "pi_a" -> point(curve.g1, a),
    "pi_b" -> point(curve.g2, b),
    "pi_c" -> point(curve.g1, c)
  ) ++ labels

  def key: String = KnownProof.json(keyFields)
  def proof: String = KnownProof.json(proofFields)
  def signals: String = KnownProof.list(values)

  def point(group: Group, logarithm: BigInt): String =
    if (logarithm == 0) KnownProof.infinity(group)
    else {
      val scalar = curve.scalars.of(logarithm.bigInteger)
      KnownProof.point(group, Point.generator(group).multiply(scalar).toUncompressed)
    }

  private def labels = Map("protocol" -> "\"groth16\"", "curve" -> s"\"$name\"")
}

object KnownProof {
  def json(fields: Map[String, String]): String =
    fields.toSeq.sorted.map { case (name, value) => s"\"$name\": $value" }.mkString("{", ",\n", "}")

  def list(numbers: Seq[BigInt]): String = numbers.map(n => s"\"$n\"").mkString("[", ",", "]")

  def infinity(group: Group): String =
    if (group.degree == 1) """["0","1","0"]""" else """[["0","0"],["1","0"],["0","0"]]"""

  def point(group: Group, uncompressed: Array[Byte]): String = {
    val n = uncompressed.grouped(group.curve.baseField.bytes).map(BigInt(1, _)).toSeq
    if (group.degree == 1) list(n :+ BigInt(1))
    else Seq(Seq(n(1), n(0)), Seq(n(3), n(2)), Seq[BigInt](1, 0)).map(list).mkString("[", ",", "]")
  }
}
