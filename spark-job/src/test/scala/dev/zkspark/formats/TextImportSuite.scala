package dev.zkspark.formats

import dev.zkspark.api.Format.BLOBS
import dev.zkspark.api.Format.HEX
import dev.zkspark.api.Format.TRUSTED_SETUP
import dev.zkspark.api.{Group, ImportOptions, PointEncoding, ScalarEncoding}
import dev.zkspark.api.Group.G1
import dev.zkspark.api.Group.G2
import dev.zkspark.formats.Layouts.Points
import dev.zkspark.formats.Layouts.bigEndian
import dev.zkspark.formats.Layouts.point
import dev.zkspark.table.RowRange
import dev.zkspark.testing.{Parquet, Terms}
import java.nio.charset.StandardCharsets.{UTF_16LE, UTF_8}
import java.nio.file.Files
import org.apache.spark.api.java.JavaSparkContext
import scala.util.{Random, Using}

class TextImportSuite extends FormatSuite {
  private val Mark = 0xfeff.toChar.toString
  private def text(content: String) = file(content.getBytes(UTF_8))

  test("hex reads the same however it was saved") {
    val values = Terms.random(G1, 3000).map(term => hex(bigEndian(term.scalar, 32)))
    val random = new Random(1)
    def pick(choices: String*) = choices(random.nextInt(choices.size))
    val lines = values.map { value =>
      pick("", " ", "\t", Mark) + pick("", "0x", "0X") + pick(value, value.toUpperCase) +
        pick("\n", "\r\n", "\r", " \n\n", "\r\n \r\n")
    }
    new Import(text(Mark + "\n" + lines.mkString.trim), HEX).values() shouldBe values
    new Import(text("\n\n"), HEX).values() shouldBe empty
  }

  test("wherever a file is cut, each line has one reader") {
    val content = s"${Mark}a\r\n\r\nbc\rd\n\n e"
    val input = InputFile.at(JavaSparkContext.fromSparkContext(spark), text(content).toString)
    def read(start: Long, end: Long) = Using.resource(new Lines(input, new RowRange(start, end))) {
      lines =>
        val values = Iterator
          .continually(lines)
          .takeWhile(_.next())
          .map(line => new String(line.bytes.slice(line.start, line.end), UTF_8))
          .toVector
        (values, lines.count)
    }
    for (first <- 0L to input.length; second <- first to input.length) {
      val pieces = Seq(read(0, first), read(first, second), read(second, input.length))
      (pieces.flatMap(_._1), pieces.map(_._2).sum) shouldBe ((Seq("a", "bc", "d", "e"), 6))
    }
  }

  test("points in text may be compressed or not") {
    val lines = (0 to 5).map(log => hex(point(G2, log, PointEncoding.ZCASH, log % 2 == 0)))
    val options = ImportOptions.builder(HEX).group(G2).build
    new Import(text(lines.mkString("\n")), options).values().mkString shouldBe
      hex(Points("", G2, 0 to 5).zcash)
  }

  test("a bad value is named by its row and its line") {
    val good = (hex(bigEndian(5, 32)) + "\n\n") * 2000
    def message(bad: String) = refused(HEX, (good + bad + "\n" + good).getBytes(UTF_8))
    message("zz") should include("row 2000: the scalar is not hex text (line 4001)")
    message("ff" * 32) should include(
      "row 2000: the scalar is not below the group order r (line 4001)"
    )
    message("ab" * 48) should include("--group")
    message("12345") should (include("--scalar-encoding decimal") and not include "12345")
    message("a" * 200000) should include(s"line at byte ${good.length} is longer")
    refused(HEX, (Mark + good).getBytes(UTF_16LE)) should include("UTF-16")
  }

  test("decimal lines may be negative, or reduced") {
    val options =
      ImportOptions.builder(HEX).scalarEncoding(ScalarEncoding.DECIMAL).reduceScalars(true)
    new Import(text(s"7\n-1\n${Terms.R + 2}"), options.build).values() shouldBe
      Seq[BigInt](7, Terms.R - 1, 2).map(value => hex(bigEndian(value, 32)))
  }

  test("a setup gives four tables, even if it lacks either list of G1") {
    val (r, tau, size) = (Terms.R, BigInt(12345), 8)
    val root = BigInt(7).modPow((r - 1) / size, r)
    val powers = (0 until size).map(tau.modPow(_, r))
    val lagrange = (0 until size).map(root.modPow(_, r)).map { x =>
      (tau.pow(size) - 1) * x * ((tau - x) * size).modInverse(r)
    }
    def lines(group: Group, logs: Seq[BigInt]) =
      logs.map(l => hex(Terms.point(group, l).toCompressed))
    def table(group: Group, logs: Seq[BigInt]) =
      logs.map(l => hex(Terms.point(group, l).toUncompressed))
    val older = Seq("8", "3") ++ lines(G1, lagrange) ++ lines(G2, powers.take(3))
    val monomial = older.patch(2, lines(G1, powers), size)
    for (content <- Seq(older, older ++ lines(G1, powers), monomial)) {
      val done = new Import(text(content.mkString("\r\n")), TRUSTED_SETUP)
      done.values("g1_lagrange") shouldBe table(G1, lagrange)
      done.values("g1_lagrange_brp") shouldBe table(G1, Seq(0, 4, 2, 6, 1, 5, 3, 7).map(lagrange))
      done.values("g1_monomial") shouldBe table(G1, powers)
      done.values("g2_monomial") shouldBe table(G2, powers.take(3))
    }
    refused(TRUSTED_SETUP, older.updated(2, older(3)).mkString("\n").getBytes(UTF_8)) should
      include("inconsistent")
  }

  private def blob(seed: Int) = new Random(seed).nextBytes(131072)

  private def blobs(done: Import) = Parquet.read(done.out.toString).map { row =>
    row.getString("name", 0) -> row.getBinary("blob", 0).getBytes.toSeq.hashCode
  }

  test("a tree of blobs gives their paths and their bytes") {
    val wrapped = Mark + "0X" + hex(blob(2)).toUpperCase.grouped(60).mkString("\r\n") + "\n\n"
    val root = tree(
      "a:[1]*.bin" -> blob(0),
      "1/b.txt" -> hex(blob(1)).getBytes(UTF_8),
      "1/x/B.TXT" -> wrapped.getBytes(UTF_8),
      "1/notes.json" -> Array(1),
      "_tmp/c.bin" -> Array(1),
      ".d.bin" -> Array(1)
    )
    val done = new Import(root, BLOBS)
    blobs(done) shouldBe Seq("a:[1]*.bin", "1/b.txt", "1/x/B.TXT").zipWithIndex.map {
      case (name, seed) => name -> blob(seed).toSeq.hashCode
    }
    done.result.header.get("skipped") shouldBe 1L
    blobs(new Import(root.resolve("1/x/B.TXT"), BLOBS)) shouldBe Seq(
      "B.TXT" -> blob(2).toSeq.hashCode
    )
  }

  test("a wide tree is searched by tasks") {
    val names = (0 until 300).map(i => s"$i/deep/$i.bin")
    val done = new Import(tree(names.zipWithIndex.map { case (n, i) => n -> blob(i) }: _*), BLOBS)
    blobs(done) shouldBe names.zipWithIndex.map { case (name, i) => name -> blob(i).toSeq.hashCode }
  }

  test("a file that is no blob is named") {
    def message(name: String, bytes: Array[Byte]) =
      refused(tree("good.bin" -> blob(0), name -> bytes), ImportOptions.of(BLOBS))
    message("x/a.bin", blob(1).init) should include("x/a.bin: the file has 131071 bytes")
    message("a.txt", "0xabcd".getBytes(UTF_8)) should include("a.txt: the file has 4 hex digits")
    message("README.txt", "Blobs".getBytes(UTF_8)) should include("not hex text")
    message("a.bin", new Array[Byte](1 << 21)) should include("too large")
    refused(tree("a.json" -> blob(0)), ImportOptions.of(BLOBS)) should include("no .bin or .txt")
    val linked = tree("x/a.bin" -> blob(0))
    Files.createSymbolicLink(linked.resolve("x/up"), linked)
    refused(linked, ImportOptions.of(BLOBS)) should include("link")
  }
}
