package dev.zkspark.cli

import com.fasterxml.jackson.databind.JsonNode
import dev.zkspark.api.Group.G1
import dev.zkspark.formats.{FormatSuite, Layouts}
import dev.zkspark.formats.Layouts.P
import dev.zkspark.formats.Layouts.bigEndian
import dev.zkspark.testing.Terms
import java.nio.file.{Files, Paths}
import scala.jdk.CollectionConverters._

/** The commands import and export, and the example that uses them. */
class FormatCommandsSuite extends FormatSuite with FolderCommands {
  private def example(key: Array[Byte], witness: Array[Byte]): Seq[JsonNode] = {
    val folder = Files.createDirectory(newPath())
    Files.write(folder.resolve("circuit.zkey"), key)
    Files.write(folder.resolve("witness.wtns"), witness)
    val page = Files.readAllLines(Paths.get("../docs/formats.md")).asScala.toSeq
    page.collect { case s"./submit.sh $command" => json(folder, command) }
  }

  private def sums(results: Seq[JsonNode]) =
    results.filter(_.has("result")).map(_.get("result").asText)

  test("the example for proving keys gives the sums that the key's logarithms call for") {
    val witness = BigInt(1) +: Terms.random(G1, 4).map(_.scalar)
    val results = example(Layouts.zkey(), Layouts.wtns(witness))
    results.head.get("n_public").asInt shouldBe 1
    results.head.get("tables").get("l").asInt shouldBe 3
    results.head.get("delta_g1").asText shouldBe
      "0x" + hex(Terms.point(G1, 44).toCompressed)
    sums(results) shouldBe Seq("a", "b_g1", "b_g2", "l").map(Layouts.keyList).map { list =>
      val terms = list.logarithms.zip(witness.takeRight(list.logarithms.size))
      "0x" + hex(Terms.point(list.group, terms.map { case (log, w) => w * log }.sum).toCompressed)
    }
  }

  test("on snarkjs's own files it gives the sums of schoolbook arithmetic") {
    val folder = sample("snarkjs-zkey/groth16-multiplier2")
    val key = Files.readAllBytes(folder.resolve("circuit.zkey"))
    val results = example(key, Files.readAllBytes(folder.resolve("witness.wtns")))
    def number(bytes: Array[Byte]) = BigInt(1, bytes.reverse)
    val sections = Iterator
      .unfold(key.drop(12)) { rest =>
        Option.when(rest.nonEmpty) {
          val end = 12 + number(rest.slice(4, 12)).toInt
          (rest(0).toInt -> rest.slice(12, end), rest.drop(end))
        }
      }
      .toMap
    val unscale = (BigInt(1) << 384).modInverse(P)
    sums(results) shouldBe Seq(5 -> 1, 6 -> 1, 7 -> 2, 8 -> 1).map { case (id, degree) =>
      val numbers = sections(id).grouped(48).map(number(_) * unscale % P).toSeq
      val coordinates = numbers.grouped(degree).map(c => Fp2(c.head, c.tail.sum)).toSeq
      val points = coordinates.grouped(2).map(xy => (xy(0), xy(1))).toSeq
      val terms = points.zip(Seq(1, 33, 3, 11).takeRight(points.size)).filter(_._1._2 != Fp2(0, 0))
      val (x, y) = terms.flatMap { case (point, times) => Seq.fill(times)(point) }.reduce(add)
      val bytes = Seq(x.c1, x.c0).takeRight(degree).flatMap(bigEndian(_, 48)).toArray
      val flags = if ((if (y.c1 != 0) y.c1 else y.c0) > P / 2) 0xa0 else 0x80
      "0x" + hex(bytes.updated(0, (bytes(0) | flags).toByte))
    }
  }

  private case class Fp2(c0: BigInt, c1: BigInt) {
    def -(that: Fp2): Fp2 = Fp2((c0 - that.c0).mod(P), (c1 - that.c1).mod(P))
    def *(that: Fp2): Fp2 =
      Fp2((c0 * that.c0 - c1 * that.c1).mod(P), (c0 * that.c1 + c1 * that.c0).mod(P))
    def /(that: Fp2): Fp2 =
      this * Fp2(that.c0, -that.c1) * Fp2((that.c0.pow(2) + that.c1.pow(2)).modInverse(P), 0)
  }

  /** By chord and tangent, where no sum is infinity. */
  private def add(a: (Fp2, Fp2), b: (Fp2, Fp2)): (Fp2, Fp2) = {
    val ((x1, y1), (x2, y2)) = (a, b)
    val slope = if (a == b) Fp2(3, 0) * x1 * x1 / (Fp2(2, 0) * y1) else (y2 - y1) / (x2 - x1)
    val x = slope * slope - x1 - x2
    (x, slope * (x1 - x) - y1)
  }

  test("the options of import and export reach the jobs") {
    val folder = Files.createDirectory(newPath())
    val list = Layouts.keyList("b_g2")
    Files.write(folder.resolve("in"), Array[Byte](9) ++ list.montgomery ++ Array[Byte](9))
    json(
      folder,
      "import raw in --out t --group g2 --point-encoding montgomery --offset 1 --count 5"
    )
      .get("rows")
      .asInt shouldBe 5
    json(folder, "export raw --input t --out c --group g2 --compressed")
      .get("bytes")
      .asInt shouldBe 480
    json(folder, "import raw c --out t --group g2 --compressed --check curve --overwrite")
    json(folder, "export raw --input t --out c --group g2 --to-encoding montgomery --overwrite")
    Files.readAllBytes(folder.resolve("c")) shouldBe list.montgomery

    Files.writeString(folder.resolve("text"), s"${Terms.R + 3}\n")
    json(folder, "import hex text --out s --scalar-encoding decimal --reduce-scalars")
    json(folder, "export hex --input s --out le --to-encoding le")
    Files.readString(folder.resolve("le")) shouldBe "03" + "00" * 31 + "\n"

    for (
      (line, status, cause) <- Seq(
        ("import srs in --out x", 2, "trusted-setup, ptau"),
        ("import ptau in --out x --offset 1", 2, "raw only"),
        ("export zkey --input t --out x", 2, "only raw and hex"),
        ("export raw --input t --out x --to-encoding eip2537", 2, "--group"),
        ("export raw --input t --out t/x --group g2", 2, "inside the input"),
        ("export raw --input t --out x", 3, "--group to read the points"),
        ("export raw --input in --out x", 3, "go through import"),
        ("import raw /dev/null --out x", 3, "a pipe or a device"),
        ("export raw --input /dev/null --out x", 3, "a pipe or a device"),
        ("prepare zkey in --out x", 2, "ptau or powersoftau"),
        ("prepare powersoftau in --out x --to zkey", 2, "--to takes only ptau"),
        ("prepare ptau in --out x --power -1", 2, "the power must be from 0 to 32"),
        ("prepare ptau in --out x", 3, "not a snarkjs .ptau"),
        ("prepare powersoftau in --out x", 3, "a powersoftau challenge"),
        ("export raw --input t --out x --group g1", 3, "--group g2"),
        ("import trusted-setup in --out x", 3, "binary")
      )
    ) {
      val (found, message) = run(folder, line)
      withClue(s"$line: $message")(found shouldBe status)
      message should include(cause)
    }
  }
}
