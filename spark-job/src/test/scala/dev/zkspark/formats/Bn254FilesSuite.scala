package dev.zkspark.formats

import java.nio.{ByteBuffer, ByteOrder}
import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import dev.zkspark.api._
import dev.zkspark.api.Format._
import dev.zkspark.api.Group.{G1, G2}
import dev.zkspark.formats.Layouts.{container, field, littleEndian}
import dev.zkspark.testing.{Bn254, Terms}
import dev.zkspark.testing.Bn254.{point, R}

/** Files of BN254: built from their layouts with BigInt, and written by snarkjs. */
class Bn254FilesSuite extends FormatSuite {
  import Bn254FilesSuite._

  private def prepare(input: Path, on: ZkSpark = zk): Array[Byte] = {
    val out = newPath()
    on.ceremonies.preparePtau(s"$input", Output.at(s"$out"), PrepareOptions.defaults)
    Files.readAllBytes(out)
  }

  test("a .ptau, a challenge and a response tell their curve, and give the same tables") {
    for ((format, bytes) <- Seq(PTAU -> ptau, POWERSOFTAU -> challenge, POWERSOFTAU -> response)) {
      val done = new Import(file(bytes), format)
      done.result.stats.curve shouldBe Curve.BN254
      for (((name, _, _), list) <- lists.init.zip(points)) {
        done.values(name) shouldBe list.map(each => hex(each.bytes()))
      }
      done.result.points.get("beta_g2") shouldBe point(G2, beta).hex()
    }
  }

  test("a challenge of BLS12-381 that is cut to a length of BN254 is called truncated") {
    refused(POWERSOFTAU, Layouts.powersOfTau(1, response = false).take(challenge.length)) should
      include("truncated")
  }

  test("infinity in a ceremony, and both flags in a response, are refused") {
    val zeros = new Array[Byte](64)
    refused(POWERSOFTAU, challenge.patch(128, zeros, 64)) should include("is infinity")
    refused(POWERSOFTAU, response.patch(96, zeros.take(32).updated(0, 0x40.toByte), 32)) should
      include("is infinity")
    refused(POWERSOFTAU, response.updated(96, 0xc0.toByte)) should include("flag bits")
  }

  test("prepare gives the Lagrange bases of the definition") {
    val bases = lists.init.zipWithIndex.map { case ((_, group, logs), number) =>
      val blocks = Seq(1, 2, 4).take(logs.size).flatMap { n =>
        val forward = Bn254.fft(logs.take(n).padTo(n, BigInt(0)), 5)
        (0 until n).map(i => point(group, forward((n - i) % n) * BigInt(n).modInverse(R)))
      }
      (12 + number) -> montgomery(blocks)
    }
    prepare(file(ptau)) shouldBe container("ptau", 1, sections() ++ bases)
  }

  test("a file of another curve than the job's is refused") {
    val bls = zk.withCurve(Curve.BLS12_381)
    refusal(prepare(file(ptau), bls)) should include("its curve is bn254")
    val (witness, out) = (file(Layouts.wtns(Seq(1), R)), Output.parquet(newPath().toString))
    refusal(bls.formats.importFrom(s"$witness", out, ImportOptions.of(WTNS))) should
      include("its curve is bn254")
    refused(WTNS, Layouts.wtns(Seq(R), R)) should include("not below the group order")
    refused(ZKEY, Layouts.zkey(p = Bn254.P)) should include("not those of one curve")
  }

  test("a third curve is named if circom knows it") {
    val z = BigInt("8508c00000000001", 16)
    val r377 = z.pow(4) - z.pow(2) + 1
    for (
      (prime, name) <- Seq(
        r377 -> "BLS12-377",
        Bn254.P -> "Grumpkin",
        BigInt(2).pow(64) - BigInt(2).pow(32) + 1 -> "Goldilocks",
        BigInt(2).pow(255) - 19 -> "a prime of 255 bits"
      )
    ) refused(WTNS, Layouts.wtns(Seq(1), prime)) should include(name)
    val p377 = (z - 1).pow(2) * r377 / 3 + z
    refused(PTAU, container("ptau", 1, Layouts.ptauSections(0, p377))) should include("BLS12-377")
  }

  test("what is known for BLS12-381 alone says so") {
    val counted = Seq(64, 64, 64, 64, 64, 128).flatMap { size =>
      Layouts.bigEndian(1, 4) ++ Array.fill[Byte](size)(1)
    }
    refused(BELLMAN, Array.fill[Byte](576)(1) ++ counted) should include("laid out for BN254")
    refused(PTAU, container("ptau", 1, sections(29))) should include("claims power 29")
  }

  test("the Lagrange bases of Hermez's ceremony come back from its first seven sections") {
    val whole = Files.readAllBytes(sample("hermez-ptau/powersOfTau28_hez_final_08.ptau"))
    val frame = ByteBuffer.wrap(whole).order(ByteOrder.LITTLE_ENDIAN)
    val starts = Seq.iterate(12, 12)(at => at + 12 + frame.getInt(at + 4))
    val prepared = prepare(file(whole.take(starts(7)).updated(8, 7.toByte)))
    // The file was cut from a larger one, so its last block of tau_g1 has a power that it lacks.
    val (from, until) = (starts(8) - 512 * 64, starts(8))
    assert(prepared.take(from).sameElements(whole.take(from)))
    assert(prepared.drop(until).sameElements(whole.drop(until)))
    // That power's share of point i is w^i times its share of point 0.
    val unscale = (BigInt(1) << 256).modInverse(Bn254.P)
    def share(i: Int) = {
      val at = from + 64 * i
      def number(bytes: Array[Byte], start: Int) =
        Bn254.Fp2(BigInt(1, bytes.slice(start, start + 32).reverse) * unscale % Bn254.P)
      val theirs = (number(whole, at), number(whole, at + 32))
      val minusOurs = (number(prepared, at), Bn254.Fp2(0) - number(prepared, at + 32))
      Bn254.Point(G1, Some(theirs)) + Bn254.Point(G1, Some(minusOurs))
    }
    val w = BigInt(5).modPow((R - 1) / 512, R)
    for (i <- 1 until 512 by 15) share(i) shouldBe Bn254.times(share(0), w.modPow(i, R))
  }

  test("snarkjs's .zkey and .wtns agree with their verification key and public signals") {
    val folder = sample("groth16-poseidon/bn254")
    def json(name: String) = new ObjectMapper().readTree(folder.resolve(name).toFile)
    def parse(group: Group, node: JsonNode) = {
      val numbers =
        node.asScala.take(2).flatMap(c => if (c.isArray) c.asScala.toSeq.reverse else Seq(c))
      Bn254.parse(group, numbers.flatMap(n => Terms.bytes(BigInt(n.asText))).toArray)
    }
    val (key, expected) =
      (new Import(folder.resolve("circuit.zkey"), ZKEY), json("verification_key.json"))
    key.values("ic") shouldBe expected.get("IC").asScala.map(p => hex(parse(G1, p).bytes())).toSeq
    key.result.points.get("alpha_g1") shouldBe parse(G1, expected.get("vk_alpha_1")).hex()
    key.result.points.get("beta_g2") shouldBe parse(G2, expected.get("vk_beta_2")).hex()

    val witness = new Import(folder.resolve("witness.wtns"), WTNS)
    val values = witness.values("witness").map(BigInt(_, 16))
    values.take(2) shouldBe Seq(BigInt(1), BigInt(json("public.json").get(0).asText))
    val terms = key.values("a").map(java.util.HexFormat.of.parseHex).zip(values).collect {
      case (bytes, value) if bytes.exists(_ != 0) => Bn254.times(Bn254.parse(G1, bytes), value)
    }
    zk.msm(key.result.table("a"), witness.result.table("witness"), MsmOptions.of(G1)).hex shouldBe
      terms.reduce(_ + _).hex()
  }
}

object Bn254FilesSuite {
  private val (tau, alpha, beta) = (BigInt(3), BigInt(5), BigInt(-7))

  /** A ceremony of power 1: each list's name, group and logarithms. */
  private val lists = Seq(
    ("tau_g1", G1, Seq(BigInt(1), tau, tau * tau)),
    ("tau_g2", G2, Seq(BigInt(1), tau)),
    ("alpha_tau_g1", G1, Seq(alpha, alpha * tau)),
    ("beta_tau_g1", G1, Seq(beta, beta * tau)),
    ("beta_g2", G2, Seq(beta))
  )
  private val points = lists.map { case (_, group, logs) => logs.map(point(group, _)) }

  private def montgomery(list: Seq[Bn254.Point]) =
    list.flatMap(_.bytes(PointEncoding.MONTGOMERY)).toArray

  private def sections(power: Int = 1) =
    (1 -> (field(Bn254.P) ++ littleEndian(power) ++ littleEndian(28))) +:
      (2 to 6).zip(points.map(montgomery)) :+ (7 -> littleEndian(0))

  val ptau: Array[Byte] = container("ptau", 1, sections())
  private val challenge = new Array[Byte](64) ++ points.flatten.flatMap(_.bytes())

  /** Of gnark's two flags, only that for the larger y is kept, as the top bit. */
  private val response = new Array[Byte](64) ++ points.flatten.flatMap { each =>
    val gnark = each.bytes(compressed = true)
    gnark.updated(0, (gnark(0) & 0x3f | (gnark(0) & 0x40) << 1).toByte)
  } ++ new Array[Byte](768)

}
