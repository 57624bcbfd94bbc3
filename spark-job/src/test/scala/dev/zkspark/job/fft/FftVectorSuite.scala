package dev.zkspark.job.fft

import dev.zkspark.api.{FftOptions, Output, PointEncoding, ScalarEncoding, Table}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.testing.{Parquet, SparkSuite}
import dev.zkspark.testing.Terms.R
import java.nio.file.Files
import java.nio.{ByteBuffer, ByteOrder}
import java.util.HexFormat
import scala.jdk.CollectionConverters._

/** Transforms that other projects computed: only these tie each `root` to its users. */
class FftVectorSuite extends SparkSuite {
  private val P = BigInt(
    "1a0111ea397fe69a4b1ba7b6434bacd764774b84f38512bf6730d2a0f6b0f6241eabfffeb153ffffb9feffffffffaaab",
    16
  )

  private def table(column: String, values: Seq[Any]) =
    Table.parquet(write(values.map(value => Map(column -> value))))

  private def run(input: Table, options: FftOptions.Builder, column: String): Seq[Array[Byte]] = {
    val out = newPath().toString
    zk.fft(input, Output.parquet(out), options.verify(true).build)
    Parquet.read(out).map(_.getBinary(column, 0).getBytes)
  }

  test("the inverse FFT of Ethereum's powers of tau is its Lagrange basis") {
    val lines =
      Files.readAllLines(sample("trusted-setup/trusted_setup.txt")).asScala.toVector.drop(2)
    val powers = table("point", lines.takeRight(4096))
    val found = run(powers, FftOptions.overPoints(G1).inverse(true), "point")
    found.map(compressed) shouldBe lines.take(4096)
  }

  private def compressed(point: Array[Byte]): String = {
    val flags = if (BigInt(1, point.drop(48)) * 2 > P) 0xa0 else 0x80
    HexFormat.of.formatHex(point.take(48).updated(0, (point.head | flags).toByte))
  }

  for ((group, powersId, lagrangeId, degree) <- Seq((G1, 2, 12, 1), (G2, 3, 13, 2))) {
    test(s"root 5 gives the Lagrange blocks of a .ptau in $group") {
      def points(id: Int) = section("snarkjs-ptau/pot5_final.ptau", id).grouped(96 * degree).toSeq
      for ((size, partitions) <- Seq(8 -> 1, 16 -> 2, 32 -> 3)) {
        val powers =
          table("point", points(powersId).take(size)).withPointEncoding(PointEncoding.MONTGOMERY)
        val options = FftOptions.overPoints(group).inverse(true).root(5).partitions(partitions)
        // The block of n points starts at point n - 1. Zcash puts c1 before c0.
        val block = points(lagrangeId).slice(size - 1, 2 * size - 1)
        run(powers, options, "point").flatMap(_.grouped(48).map(BigInt(1, _))) shouldBe
          block.flatMap(_.grouped(48).map(fromMontgomery(P)).grouped(degree).flatMap(_.reverse))
      }
    }
  }

  test("root 5 gives the evaluations in a PLONK key") {
    for (selector <- 7 to 11; partitions <- Seq(1, 3)) {
      val (coefficients, evaluations) =
        section("snarkjs-zkey/plonk-multiplier2/circuit.zkey", selector)
          .grouped(32)
          .toSeq
          .splitAt(8)
      val input = table("scalar", coefficients).withScalarEncoding(ScalarEncoding.MONTGOMERY)
      val options = FftOptions.overScalars.root(5).size(32).partitions(partitions)
      run(input, options, "scalar").map(BigInt(1, _)) shouldBe evaluations.map(fromMontgomery(R))
    }
  }

  private def fromMontgomery(modulus: BigInt)(limbs: Array[Byte]): BigInt =
    BigInt(1, limbs.reverse) * BigInt(256).modPow(-limbs.length, modulus) % modulus

  /** After three words of header, a snarkjs file has sections: an id, a length and a body. */
  private def section(file: String, id: Int): Array[Byte] = {
    val rest = ByteBuffer.wrap(Files.readAllBytes(sample(file))).order(ByteOrder.LITTLE_ENDIAN)
    rest.position(12)
    while (rest.getInt() != id) rest.position(rest.getLong().toInt + rest.position())
    val body = new Array[Byte](rest.getLong().toInt)
    rest.get(body)
    body
  }
}
