package dev.zkspark.job.prepare

import dev.zkspark.testing.Terms
import dev.zkspark.api.{Output, PrepareOptions}
import dev.zkspark.compute.{VectorSpec, PointSpec}
import dev.zkspark.cpu.CpuBackend
import dev.zkspark.curve.Group
import dev.zkspark.curve.Group.{BLS12_381_G1 => G1}
import dev.zkspark.curve.Group.{BLS12_381_G2 => G2}
import dev.zkspark.job.prepare.KnownCeremony.Bytes
import dev.zkspark.job.prepare.KnownCeremony.read
import dev.zkspark.testing.SparkSuite
import dev.zkspark.vector.{Fft, Positions, SessionRows}
import java.nio.file.{Files, Path}
import java.nio.{ByteBuffer, ByteOrder}
import scala.util.Using

/** Files that snarkjs and bellman prepared, from the folder that -Dzkspark.vectors names. */
class PrepareVectorSuite extends SparkSuite {
  private def vector(name: String): Bytes = read(sample(name))

  private def file(bytes: Bytes): Path = Files.write(newPath(), bytes.toArray)

  test("a prepared .ptau comes back from its first seven sections") {
    val prepared = vector("snarkjs-ptau/pot5_final.ptau")
    val frame = ByteBuffer.wrap(prepared.toArray).order(ByteOrder.LITTLE_ENDIAN)
    val end = (1 to 7).foldLeft(12)((at, _) => at + 12 + frame.getInt(at + 4))
    val (input, out) = (file(prepared.take(end).updated(8, 7.toByte)), newPath())
    zk.ceremonies.preparePtau(input.toString, Output.at(s"$out"), PrepareOptions.defaults)
    assert(read(out) == prepared)
  }

  test("Hermez's file of power 8 is cut to its file of power 2, but for the missing power") {
    val (input, out) = (file(vector("hermez-ptau/powersOfTau28_hez_final_08.ptau")), newPath())
    val options = PrepareOptions.defaults.withPower(2)
    zk.ceremonies.preparePtau(s"$input", Output.at(s"$out"), options).warnings shouldBe empty
    // The largest block of tau_g1 comes before three sections, of 7 points each.
    def withoutLargest(ptau: Bytes) = ptau.patch(ptau.size - 36 - 7 * 256 - 8 * 64, Nil, 8 * 64)
    val theirs = vector("phase2-chain/powersOfTau28_hez_final_02.ptau")
    assert(withoutLargest(read(out)) == withoutLargest(theirs))
  }

  test("phase1radix2m10 comes back from the challenge that its forward transforms give") {
    val prepared = vector("bellman-phase1/phase1radix2m10")
    val g1List = 1024 * 96
    val starts = Seq(0, 1, 3, 4, 5, 6).map(384 + _ * g1List)
    val parts = starts.zip(starts.tail).map { case (from, to) => prepared.slice(from, to) }
    val lists = Seq(G1, G2, G1, G1).zip(parts).map { case (group, basis) =>
      transform(group, basis, 10)
    }
    // The later powers are the earlier ones plus H, and the transform of a pair starts with its sum.
    val pairs = lists.head.grouped(96).zip(parts.last.grouped(96)).flatMap(p => p._1 ++ p._2).toSeq
    val later = transform(G1, pairs, 1).grouped(192).flatMap(_.take(96))
    val challenge = Seq.fill[Byte](64)(0) ++ lists.head ++ later ++ lists.tail.flatten ++
      prepared.slice(192, 384)
    val out = newPath()
    zk.ceremonies.preparePowersOfTau(
      file(challenge).toString,
      Output.at(s"$out"),
      PrepareOptions.defaults
    )
    assert(read(out.resolve("phase1radix2m10")) == prepared)
  }

  private def transform(group: Group, points: Bytes, logSize: Int): Bytes = {
    val rows = points.size / (2 * group.coordinateBytes)
    val spec = VectorSpec.of(PointSpec.of(group, false), rows)
    Using.resource(new CpuBackend().openVectors(spec)) { session =>
      val elements = new SessionRows(session)
      elements.put(ByteBuffer.wrap(points.toArray), Positions.from(0))
      elements.flush()
      session.input.transform(Fft.plain(Terms.Bls).whole(logSize, rows >> logSize))
      (0 until rows).flatMap { row =>
        val point = elements.read(Positions.from(row), 1)
        Seq.tabulate(point.limit)(point.get)
      }
    }
  }
}
