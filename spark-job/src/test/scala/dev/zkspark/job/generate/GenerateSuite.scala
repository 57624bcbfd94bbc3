package dev.zkspark.job.generate

import dev.zkspark.api.{Group, MsmOptions, Output, Table}
import dev.zkspark.curve
import dev.zkspark.known.{KnownPoints, KnownSum}
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import dev.zkspark.testing.Terms.R

class GenerateSuite extends SparkSuite {
  private def generate(rows: Long, seed: Long): Seq[(Long, Seq[Byte], BigInt)] = {
    val out = newPath().toString
    zk.generate(Group.G1, rows, seed, Output.parquet(out))
    Parquet.read(out).map { row =>
      val scalar = BigInt(1, row.getBinary("scalar", 0).getBytes)
      (row.getLong("index", 0), row.getBinary("point", 0).getBytes.toSeq, scalar)
    }
  }

  for ((group, rows) <- Seq(Group.G1 -> 0, Group.G1 -> 9000, Group.G2 -> 300)) {
    test(s"the known answer for $rows rows of $group is the table's MSM") {
      val out = newPath().toString
      val known = zk.generate(group, rows, 7, Output.parquet(out))
      zk.msm(Table.parquet(out), MsmOptions.of(group)).hex shouldBe known.hex
    }
  }

  test("rows are distinct and in order, and depend on the seed but not on the split") {
    val rows = generate(13000, seed = 1)
    rows.map(_._1) shouldBe (0L until 13000)
    rows.map(_._2).distinct should have size 13000
    rows.map(_._3).distinct should have size 13000
    rows.map(_._3).max should (be < R and be > R - R / 1000)
    generate(9000, seed = 1) shouldBe rows.take(9000)
    val (_, point, scalar) = generate(1, seed = 2).head
    assert(point != rows.head._2 && scalar != rows.head._3)
  }

  test("the running sums agree with BigInt over several blocks of the largest digits") {
    val (start, rows, scalar) = (1L << 35, 70000, BigInt(2).pow(256) - 1)
    val sum = new KnownSum(
      new KnownPoints(curve.Group.BLS12_381_G1, Terms.Field.of(-3), Terms.Field.of(11)),
      start
    )
    for (_ <- 0 until rows) sum.add(Array.fill(4)(-1L))
    val logarithms = (0 until rows).map(row => BigInt(start + row) * 11 - 3).sum
    sum.logarithm.toBigEndian shouldBe Terms.bytes((logarithms * scalar).mod(R))
  }
}
