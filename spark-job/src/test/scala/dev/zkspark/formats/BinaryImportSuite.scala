package dev.zkspark.formats

import dev.zkspark.api.Format._
import dev.zkspark.api.Group.G1
import dev.zkspark.api._
import dev.zkspark.formats.Layouts._
import dev.zkspark.testing.Terms
import java.nio.file.Files
import scala.jdk.CollectionConverters._

/** Files that are built from their layouts. */
class BinaryImportSuite extends FormatSuite {
  private def expect(done: Import, lists: Seq[Points], single: Seq[Points]) = {
    done.result.tables.asScala.toSeq shouldBe lists.map(l => l.name -> l.logarithms.size.toLong)
    for (list <- lists)
      withClue(list.name)(done.values(list.name).mkString shouldBe hex(list.zcash))
    done.result.points.asScala.toSeq shouldBe
      single.map(point => point.name -> ("0x" + hex(point.bytes(PointEncoding.ZCASH, true))))
    done.result.stats.rows shouldBe lists.map(_.logarithms.size).sum
  }

  private def header(done: Import) = done.result.header.asScala.toMap[String, Any]

  test("a .ptau gives its four lists, however many tasks they take") {
    for (power <- Seq(0, 9)) {
      val options = ImportOptions.builder(PTAU).check(PointCheck.CURVE).build
      val done = new Import(file(ptau(power)), options)
      expect(done, powers(power).init, powers(power).takeRight(1))
      header(done) shouldBe
        Map[String, Any](
          "power" -> power,
          "ceremony_power" -> 28,
          "contributions" -> 0,
          "prepared" -> false
        )
    }
  }

  test("its length tells a challenge from a response") {
    for ((kind, response) <- Seq("challenge" -> false, "response" -> true)) {
      val done = new Import(file(powersOfTau(3, response)), POWERSOFTAU)
      expect(done, powers(3).init, powers(3).takeRight(1))
      header(done) shouldBe Map[String, Any](
        "kind" -> kind,
        "power" -> 3,
        "hash" -> ("0x" + "ab" * 64)
      )
    }
  }

  test("a .zkey gives its six lists and six points") {
    val done = new Import(file(zkey()), ZKEY)
    expect(done, keyLists, keyPoints)
    header(done) shouldBe Map("n_vars" -> 5, "n_public" -> 1, "domain_size" -> 8)
  }

  test("so do bellman's parameters, whatever follows them") {
    val done = new Import(file(bellman ++ new Array[Byte](68)), BELLMAN)
    expect(done, keyLists, keyPoints)
    header(done) shouldBe Map("trailing_bytes" -> 68)
  }

  test("a .wtns gives its scalars, and never shows a bad one") {
    val values = Seq[BigInt](1, 0, Terms.R - 1)
    new Import(file(wtns(values)), WTNS).values("witness") shouldBe values.map(v =>
      hex(bigEndian(v, 32))
    )
    refused(WTNS, wtns(values :+ Terms.R)) should
      endWith(", row 3: the scalar is not below the group order r (in witness, at byte 172)")
  }

  test("a bad point is named by its list, its row and its byte") {
    val bytes = ptau(9)
    val at = bytes.length - 16 - 12 - 192 - 96
    refused(PTAU, bytes.updated(at, (bytes(at) ^ 1).toByte)) should
      endWith(s", row 511: the point is not on the curve (in beta_tau_g1, at byte $at)")
    refused(BELLMAN, bellman.updated(191, 0.toByte)) should include("(in beta_g1, at byte 96)")
  }

  test("infinity is refused in every list of a ceremony, and in a key's single points") {
    for ((list, number) <- powers(1).zipWithIndex) {
      val row = list.logarithms.size - 1
      val broken = list.copy(logarithms = list.logarithms.updated(row, 0))
      val named = include regex s"row $row: the point is infinity.*in ${list.name},"
      val sections = ptauSections(1).updated(1 + number, (2 + number) -> broken.montgomery)
      refused(PTAU, container("ptau", 1, sections)) should named
      val lists = powers(1).updated(number, broken)
      refused(POWERSOFTAU, new Array[Byte](64) ++ lists.flatMap(_.zcash)) should named
    }
    refused(BELLMAN, bellman.patch(96, Points("", G1, Seq(0)).zcash, 96)) should
      include regex "infinity.*in beta_g1"
  }

  test("only --check curve lets a point outside the subgroup pass") {
    val input = file(powersOfTau(2, response = true).patch(64 + 48, Terms.OutsideSubgroup, 48))
    refused(input, ImportOptions.of(POWERSOFTAU)) should include regex "row 1: .*subgroup"
    val trusting = ImportOptions.builder(POWERSOFTAU).check(PointCheck.CURVE).build
    new Import(input, trusting).values("tau_g1")(1) shouldBe hex(bigEndian(2, 96))
  }

  private val files = Map(
    PTAU -> (() => ptau(1)),
    POWERSOFTAU -> (() => powersOfTau(1, response = false)),
    ZKEY -> (() => zkey()),
    BELLMAN -> (() => bellman),
    WTNS -> (() => wtns(Seq(1, 2)))
  )

  test("a file that is cut short anywhere is called truncated") {
    for (
      (format, build) <- files; whole = build();
      size <- Seq(9, 30, whole.length / 2, whole.length - 1)
    ) {
      withClue(s"$format, $size bytes:")(
        refused(format, whole.take(size)) should include("truncated")
      )
    }
  }

  test("another format's file is refused by name") {
    for (format <- Seq(ZKEY, WTNS, POWERSOFTAU, BELLMAN, RAW, HEX, TRUSTED_SETUP)) {
      refused(format, ptau(0)) should include("this is a snarkjs .ptau file")
    }
    refused(RAW, zkey()) should include("its format is zkey")
    refused(PTAU, bellman) should include("this is not a snarkjs .ptau file")
    refused(PTAU, Array.emptyByteArray) should include("empty")
    refused(PTAU, "version https://git-lfs.github.com/spec/v1\n".getBytes("UTF-8")) should include(
      "LFS"
    )
    refused(RAW, ("12" * 32).getBytes("UTF-8")) should include("this is a text file")
    refused(POWERSOFTAU, new Array[Byte](576 * 4 + 288)) should include("phase1radix2m")
    val generator = Terms.point(G1, 1).toCompressed.updated(0, 0x17.toByte)
    refused(POWERSOFTAU, powersOfTau(1, response = true).patch(64, generator, 48)) should
      include("a response from snarkjs")
    refused(BELLMAN, new Array[Byte](4096)) should include("is not bellman's")
    refused(ZKEY, zkey(protocol = 2)) should include("PLONK")
    refused(Files.createDirectory(newPath()), ImportOptions.of(PTAU)) should include("a folder")
    refused(newPath(), ImportOptions.of(PTAU)) should include("does not exist")
  }

  test("a header that the file does not bear out is refused") {
    val sections = ptauSections(1)
    def claiming(power: BigInt) =
      container(
        "ptau",
        1,
        sections.updated(0, 1 -> (field(P) ++ littleEndian(power) ++ littleEndian(28)))
      )
    refused(PTAU, claiming(30)) should include("section 2 has 288 bytes")
    refused(PTAU, claiming(0xffffffffL)) should include("power 4294967295")
    refused(PTAU, container("ptau", 1, sections :+ sections(2))) should include(
      "section 3 more than once"
    )
    refused(PTAU, container("ptau", 1, sections.patch(2, Nil, 1))) should include("lacks section 3")
    refused(PTAU, container("ptau", 9, sections)) should include("version 9")
    refused(PTAU, ptau(1).patch(16, littleEndian(-1, 8), 8)) should include("damaged: section 1")
    refused(ZKEY, zkey(variables = Int.MaxValue)) should include("section 5")
    refused(BELLMAN, bellman.patch(864, bigEndian(-1, 4), 4)) should include("do not fit")
  }

  test("raw records may lie anywhere in a file") {
    val list = Points("", G1, 0 to 5)
    val input = file(littleEndian(6, 8) ++ list.bytes(PointEncoding.ZCASH, true) ++ littleEndian(0))
    def options = ImportOptions.builder(RAW).group(G1).compressed(true).offset(8)
    new Import(input, options.count(4).build).values().mkString shouldBe hex(
      list.zcash.take(4 * 96)
    )
    refused(input, options.build) should include("6 of 48 bytes, and 4 bytes more")
    refused(input, options.count(Long.MaxValue).build) should include("truncated")
    refused(input, options.offset(999).build) should include("beyond")
    refused(input, options.compressed(false).count(1).build) should include("--compressed")
  }

  test("an output is replaced only by a whole one, and never holds the input") {
    val done = new Import(file(wtns(Seq(7))), WTNS)
    def again(input: java.nio.file.Path, overwrite: Boolean) = zk.formats.importFrom(
      input.toString,
      Output.parquet(done.out.toString).withOverwrite(overwrite),
      ImportOptions.of(WTNS)
    )
    val inside = Files.write(done.out.resolve("inside"), wtns(Seq(8)))
    intercept[InvalidOutputException](again(inside, true)).getMessage should include("holds")
    intercept[InvalidOutputException](again(file(wtns(Seq(8))), false))
    intercept[InvalidInputException](again(file(wtns(Seq(Terms.R))), true))
    done.values("witness") shouldBe Seq(hex(bigEndian(7, 32)))
    again(file(wtns(Seq(8))), true)
    done.values("witness") shouldBe Seq(hex(bigEndian(8, 32)))
  }
}
