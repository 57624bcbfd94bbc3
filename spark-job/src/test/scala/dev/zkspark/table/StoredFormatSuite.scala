package dev.zkspark.table

import dev.zkspark.api.{Group, MsmOptions, PointEncoding, ScalarEncoding, Table}
import dev.zkspark.testing.SparkSuite
import java.nio.file.Paths

/** Tables as releases wrote them. A new format adds its own, and none is ever made again. */
class StoredFormatSuite extends SparkSuite {

  /** What generate worked out from the points' logarithms. */
  private val sums = Map(
    Group.G1 -> "0x826f20752a233311cd03e240936a8d93d4835d8b2f34273fd3951109e31c9c48da3f84ea6b209c158f952a41d3f9dc1f",
    Group.G2 -> "0x988e6cb633e9120d519c17df7981d800d183e0ca906e967888358277a6da25e706c574b49a4560cfc1489407c1d0dedb0ad3c4632cba334d34c121de6abc0083f5297f6d1aff38a0a78edf02938d919ae0644b8a97cc58577123d6b2b9dfe823"
  )

  for ((group, sum) <- sums) test(s"a table of format 1 opens in $group, by its own notes") {
    val folder = getClass.getResource(s"/stored/format-1-${group.name.toLowerCase}")
    val table = Table
      .parquet(Paths.get(folder.toURI).toString)
      .withPointEncoding(PointEncoding.MONTGOMERY)
      .withScalarEncoding(ScalarEncoding.MONTGOMERY)
    zk.msm(table, table, MsmOptions.of(group)).hex shouldBe sum
  }
}
