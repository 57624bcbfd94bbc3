package dev.zkspark.job.kzg

import dev.zkspark.api.{Group, KzgSetup, ZkSpark}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.testing.Terms
import dev.zkspark.testing.Terms.R
import ethereum.ckzg4844.CKZG4844JNI
import java.nio.file.{Files, Path}
import java.security.MessageDigest
import java.util.HexFormat
import org.apache.spark.SparkContext
import scala.collection.concurrent.TrieMap

/** A blob and a point to open it at, with what c-kzg makes of them under the setup of [[Ckzg]]. */
final class Sample(element: Int => BigInt, point: BigInt) {
  val blob: Array[Byte] = Array.tabulate(Ckzg.Elements)(i => Terms.bytes(element(i))).flatten
  val z: Array[Byte] = Terms.bytes(point)

  private lazy val commitment = Ckzg.loaded(CKZG4844JNI.blobToKzgCommitment(blob))
  private lazy val opening = Ckzg.loaded(CKZG4844JNI.computeKzgProof(blob, z))
  private lazy val cells = Ckzg.loaded(CKZG4844JNI.computeCellsAndKzgProofs(blob))

  /** The elements of a column in hex. There is one, unless it is an array. */
  def apply(column: String): Seq[String] = (column match {
    case "blob"       => Seq(blob)
    case "z"          => Seq(z)
    case "commitment" => Seq(commitment)
    case "versioned_hash" =>
      Seq(MessageDigest.getInstance("SHA-256").digest(commitment).updated(0, 1.toByte))
    case "blob_proof"  => Seq(Ckzg.loaded(CKZG4844JNI.computeBlobKzgProof(blob, commitment)))
    case "proof"       => Seq(opening.getProof)
    case "y"           => Seq(opening.getY)
    case "cells"       => cells.getCells.grouped(2048).toSeq
    case "cell_proofs" => cells.getProofs.grouped(48).toSeq
  }).map(HexFormat.of.formatHex(_))
}

/** A setup made point by point from a known tau, and blobs of several kinds. */
object Ckzg {
  val Elements = 4096
  val Columns: Seq[String] =
    "blob commitment versioned_hash blob_proof proof y cells cell_proofs".split(' ').toSeq
  val Products: Seq[KzgRole] = Columns.map(name => KzgRole.valueOf(name.toUpperCase))

  private val Tau = BigInt(1337).modInverse(R)
  private val Root = BigInt(7).modPow((R - 1) / Elements, R)

  lazy val lagrange: Seq[String] = {
    val scale = (Tau.modPow(Elements, R) - 1) * BigInt(Elements).modInverse(R)
    points(G1, powersOf(Root, Elements).map(x => scale * x * (Tau - x).modInverse(R)))
  }
  lazy val monomial: Seq[String] = points(G1, powersOf(Tau, Elements))
  lazy val g2: Seq[String] = points(G2, powersOf(Tau, 65))

  def text(lists: Seq[String]*): String =
    (lists.take(2).map(_.size.toString) ++ lists.flatten).mkString("", "\n", "\n")

  lazy val file: Path = {
    val path = Files.createTempFile("zkspark-setup", ".txt")
    path.toFile.deleteOnExit()
    Files.writeString(path, text(lagrange, g2, monomial))
  }

  private val checked = TrieMap.empty[(SparkContext, Path), KzgSetup]

  /** Checking a setup and building its tables take seconds, so the suites share it. */
  def setup(spark: SparkContext, from: Path = file): KzgSetup =
    checked.getOrElseUpdate((spark, from), ZkSpark.on(spark).proofs.setup(from.toString))

  val random = new Sample(randomElements(1), randomElements(3)(0))
  val zero = new Sample(_ => 0, 0)
  val openedInDomain = new Sample(randomElements(2), Root.modPow(1234, R))
  val constant = new Sample(_ => 10, Root)
  val sparse = new Sample(i => if (i % 1000 == 95) R - 1 else 0, 1)
  val samples: Seq[Sample] = Seq(random, zero, openedInDomain, constant, sparse)

  /** A blob that is valid but for one element. */
  def withElement(index: Int, value: BigInt): Array[Byte] =
    random.blob.patch(32 * index, Terms.bytes(value), 32)

  private lazy val library: Unit = {
    CKZG4844JNI.loadNativeLibrary()
    CKZG4844JNI.loadTrustedSetup(file.toString, 0)
  }

  private[kzg] def loaded[T](call: => T): T = {
    library
    call
  }

  private def randomElements(seed: Int) = Terms.random(G1, Elements, seed).map(_.scalar)

  private def powersOf(base: BigInt, count: Int) = Vector.iterate(BigInt(1), count)(_ * base % R)

  private def points(group: Group, logarithms: Seq[BigInt]) =
    logarithms.map(log => HexFormat.of.formatHex(Terms.point(group, log).toCompressed))
}
