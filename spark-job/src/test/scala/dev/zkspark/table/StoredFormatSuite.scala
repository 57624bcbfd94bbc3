package dev.zkspark.table

import dev.zkspark.api._
import dev.zkspark.testing.{Parquet, SparkSuite}
import java.nio.file.Paths

/** Tables as releases wrote them. A new format adds its own, and none is ever made again. */
class StoredFormatSuite extends SparkSuite {

  /** What generate worked out from the points' logarithms. */
  private val sums = Map(
    Group.G1 -> "0x826f20752a233311cd03e240936a8d93d4835d8b2f34273fd3951109e31c9c48da3f84ea6b209c158f952a41d3f9dc1f",
    Group.G2 -> "0x988e6cb633e9120d519c17df7981d800d183e0ca906e967888358277a6da25e706c574b49a4560cfc1489407c1d0dedb0ad3c4632cba334d34c121de6abc0083f5297f6d1aff38a0a78edf02938d919ae0644b8a97cc58577123d6b2b9dfe823"
  )

  for ((group, sum) <- sums) test(s"a table of format 1 opens in $group, by its own notes") {
    val table = stored(s"format-1-${group.name.toLowerCase}")
    zk.msm(table, table, MsmOptions.of(group)).hex shouldBe sum
  }

  private val bn254Sums = Map(
    Group.G1 -> "0xd2b92f2ab22b6ac3fa843a5a224dd18a062eb354c97a291501aabf934f740d7b",
    Group.G2 -> "0x8bd53c361856d53808491cb5e8e2a2e3387163016051267bc5eaa83b4e3624590b7ee9b63b8e29bd4d1e646f9e04fe41642d0586eec45f0d4d502e37c37589f6"
  )

  for ((group, sum) <- bn254Sums) test(s"a table of format 2 opens in $group, by its own notes") {
    val table = stored(s"format-2-${group.name.toLowerCase}")
    zk.msm(table, table, MsmOptions.of(group)).hex shouldBe sum
  }

  test("scalars of format 2 name their curve: these are the FFT of the G1 table's") {
    val out = newPath().toString
    zk.fft(
      stored("format-2-scalars"),
      Output.parquet(out),
      FftOptions.overScalars.inverse(true).build
    )
    def scalars(table: String) = Parquet.read(table).map(_.getBinary("scalar", 0))
    scalars(out) shouldBe scalars(path("format-2-g1"))
  }

  private def path(name: String) = Paths.get(getClass.getResource(s"/stored/$name").toURI).toString

  /** With encodings that the notes must overrule. */
  private def stored(name: String) = Table
    .parquet(path(name))
    .withPointEncoding(PointEncoding.MONTGOMERY)
    .withScalarEncoding(ScalarEncoding.MONTGOMERY)
}
