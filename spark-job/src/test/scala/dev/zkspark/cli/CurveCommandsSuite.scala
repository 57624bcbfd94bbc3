package dev.zkspark.cli

import java.nio.file.{Files, Path}

import scala.jdk.CollectionConverters._
import scala.util.Using

import dev.zkspark.api.{Group, PointEncoding}
import dev.zkspark.api.Group.{G1, G2}
import dev.zkspark.formats.FormatSuite
import dev.zkspark.job.fft.Definition
import dev.zkspark.testing.{Bn254, Parquet, Terms}
import dev.zkspark.testing.Bn254.{point, R}
import org.apache.parquet.hadoop.ParquetFileReader
import org.apache.parquet.io.LocalInputFile

/** BN254 through the commands, against BigInt, and the refusals that keep the curves apart. */
class CurveCommandsSuite extends FormatSuite with FolderCommands {
  private lazy val home = Files.createDirectory(newPath())
  private val logarithms = Seq[BigInt](1, 0, 2, 3, -3, 77)
  private val scalars = Definition.random(6).map(_ % R)

  private def done(line: String) = json(home, line)

  private def failure(status: Int, line: String): String = {
    val (found, message) = run(home, line)
    withClue(s"$line: $message")(found shouldBe status)
    message
  }

  private def terms(group: Group)(encode: Bn254.Point => Any) =
    write(logarithms.zip(scalars).map { case (log, scalar) =>
      Map("point" -> encode(point(group, log)), "scalar" -> Terms.bytes(scalar))
    })

  private def sum(group: Group) = point(group, logarithms.lazyZip(scalars).map(_ * _).sum)

  private def numbers(values: Seq[BigInt]) = write(values.map(v => Map("scalar" -> Terms.bytes(v))))

  private def column(table: Path, name: String) =
    Parquet.read(table.toString).map(_.getBinary(name, 0).getBytes)

  private def notes(table: Path) =
    Using.resource(
      ParquetFileReader.open(new LocalInputFile(table.resolve("part-00000.parquet")))
    ) {
      _.getFileMetaData.getKeyValueMetaData.asScala.toMap
    }

  private val forms = Seq(
    ("gnark", PointEncoding.GNARK, false),
    ("gnark", PointEncoding.GNARK, true),
    ("arkworks", PointEncoding.ARKWORKS, false),
    ("arkworks", PointEncoding.ARKWORKS, true),
    ("montgomery", PointEncoding.MONTGOMERY, false),
    ("le", PointEncoding.LITTLE_ENDIAN, false)
  )

  for (group <- Seq(G1, G2)) {
    test(s"msm reads every encoding of $group, and gives both forms of the sum") {
      for ((name, encoding, compressed) <- forms) withClue(s"$name, $compressed:") {
        val input = terms(group)(_.bytes(encoding, compressed))
        val result = done(s"msm --curve bn254 --group $group --input $input --point-encoding $name")
        result.get("curve").asText shouldBe "bn254"
        result.get("result").asText shouldBe sum(group).hex()
        result.get("uncompressed").asText shouldBe sum(group).hex(compressed = false)
      }
    }

    test(s"the hex of a compressed point of $group is not taken for an uncompressed one") {
      for ((name, encoding, _) <- forms.filter(_._3); asBinary <- Seq(false, true)) {
        val input = terms(group) { each =>
          val text = hex(each.bytes(encoding, compressed = true))
          if (asBinary) text.getBytes("US-ASCII") else text
        }
        done(s"msm --curve ALT_BN128 --group $group --input $input --point-encoding $name")
          .get("result")
          .asText shouldBe sum(group).hex()
      }
    }

    test(s"import and export convert $group between all encodings") {
      def list(encoding: PointEncoding, compressed: Boolean) =
        logarithms.flatMap(point(group, _).bytes(encoding, compressed)).toArray
      for ((name, encoding, compressed) <- forms) {
        val (input, table, back) = (file(list(encoding, compressed)), newPath(), newPath())
        val common = s"--group $group" + (if (compressed) " --compressed" else "")
        done(s"import raw $input --out $table --curve bn128 --point-encoding $name $common")
        column(table, "point").flatten shouldBe list(PointEncoding.GNARK, false).toSeq
        done(s"export raw --input $table --out $back --to-encoding $name $common")
        Files.mismatch(back, input) shouldBe -1
      }
    }

    test(s"generate writes $group in format 2, whose sum BigInt and msm confirm") {
      val out = newPath()
      val known = done(s"generate --curve bn254 --group $group --rows 5 --out $out").get("result")
      notes(out) should contain allOf ("zkspark.format" -> "2", "zkspark.curve" -> "bn254")
      val factors = column(out, "scalar").map(BigInt(1, _))
      factors.max should be < R
      val points = column(out, "point").map(Bn254.parse(group, _))
      known.asText shouldBe points.lazyZip(factors).map(Bn254.times).reduce(_ + _).hex()
      done(s"msm --group $group --input $out").get("result") shouldBe known
    }
  }

  test("arkworks on BLS12-381 is little-endian, with the sign in the last byte") {
    val rows = Seq(1, -1, 5).map { log =>
      val zcash = Terms.point(G1, log).toCompressed
      val sign = (zcash(0) & 0x20) << 2
      Map("point" -> zcash.updated(0, (zcash(0) & 0x1f | sign).toByte).reverse, "scalar" -> 3L)
    }
    done(s"msm --group g1 --input ${write(rows)} --point-encoding arkworks")
      .get("result")
      .asText shouldBe "0x" + hex(Terms.point(G1, 15).toCompressed)
  }

  test("negative and large numbers are taken modulo the curve's own r") {
    val generator = point(G1, 1).bytes()
    def line(scalar: Any) = "msm --curve bn254 --group g1 --scalar-encoding decimal --input " +
      write(Seq(Map("point" -> generator, "scalar" -> scalar)))
    for (minusTwo <- Seq[Any](-2L, "-2", (R - 2).toString)) {
      done(line(minusTwo)).get("result").asText shouldBe point(G1, -2).hex()
    }
    failure(3, line(R.toString)) should include("not below the group order")
    val huge = BigInt(10).pow(200) - 1
    done(line(huge.toString) + " --reduce-scalars").get("result").asText shouldBe
      point(G1, huge).hex()
  }

  test("fft takes the roots of 5 by default, and its output names the curve for the inverse") {
    val values = Definition.random(64).map(_ % R)
    val input = numbers(values)
    Bn254.fft(values, 5) should not be Bn254.fft(values, 7)
    for ((option, root) <- Seq("" -> 5, "--root 7" -> 7)) {
      val (out, back) = (newPath(), newPath())
      val common = s"--coset ${R - 2} --verify --partitions 2 $option"
      done(s"fft --curve bn254 --input $input --out $out $common")
      column(out, "scalar").map(BigInt(1, _)) shouldBe Bn254.fft(values, root, R - 2)
      notes(out) should contain allOf ("zkspark.format" -> "2", "zkspark.curve" -> "bn254")
      done(s"fft --inverse --input $out --out $back $common").get("curve").asText shouldBe "bn254"
      column(back, "scalar").map(BigInt(1, _)) shouldBe values
    }
  }

  test("fft transforms points of both groups") {
    for (group <- Seq(G1, G2)) {
      val (input, out) = (terms(group)(_.bytes()), newPath())
      done(s"fft --curve bn254 --group $group --input $input --out $out --size 8 --verify")
      column(out, "point").map(hex) shouldBe
        Bn254.fft(logarithms.padTo(8, BigInt(0)), 5).map(log => hex(point(group, log).bytes()))
    }
  }

  test("fk20 commits to the quotients of long division") {
    val (tau, f) = (BigInt(1337), Definition.random(32).map(_ % R))
    val powers = write(Seq.tabulate(31)(i => Map("point" -> point(G1, tau.modPow(i, R)).bytes())))
    val input = write(Terms.indexed(f.map(c => Map("key" -> 0L, "scalar" -> Terms.bytes(c)))))
    val out = newPath()
    done(s"fk20 --curve bn254 --powers $powers --input $input --by key --cell-size 1 --out $out")
    val w = BigInt(5).modPow((R - 1) / 64, R)
    column(out, "point").map(hex) shouldBe Seq.tabulate(64)(w.modPow(_, R)).map { x =>
      val quotient = (Bn254.evaluate(f, tau) - Bn254.evaluate(f, x)) * (tau - x).modInverse(R)
      hex(point(G1, quotient).bytes())
    }
  }

  test("demo, doctor and the benchmarks run on the curve that is named") {
    done("demo --curve BN254 --rows 20").get("result").asText should have length 2 + 64
    done("doctor --curve bn254").get("curves").asScala.map(_.asText).toSeq shouldBe Seq("bn254")
    val benchmarks = Seq("msm", "msm-job", "fft", "fft --group g1", "fft-job") :+
      "fk20 --coefficients 8 --cell-size 2"
    for (name <- benchmarks) {
      val row = done(s"bench $name --curve bn254 --log-size 2 --runs 1").at("/results/0")
      (row.get("curve").asText, row.get("checked").asBoolean) shouldBe ("bn254", true)
    }
  }

  test("a point of G2's curve outside the subgroup is refused") {
    val xIsOne = Terms.bytes(0).updated(0, 0x80.toByte) ++ Terms.bytes(1)
    val input = write(Seq(Map("point" -> xIsOne, "scalar" -> 1L)))
    failure(3, s"msm --curve bn254 --group g2 --input $input") should include("outside the prime")
  }

  test("widths tell of a forgotten --curve, and flags of the wrong group or column") {
    for (group <- Seq(G1, G2); compressed <- Seq(false, true)) {
      val input = terms(group)(_.bytes(compressed = compressed))
      failure(3, s"msm --group $group --input $input") should include("fits --curve bn254")
    }
    val (wide, narrow) = (terms(G1)(_.bytes()), terms(G1)(_.bytes(compressed = true)))
    failure(3, s"msm --curve bn254 --group g2 --input $wide") should include("check --group")
    failure(3, s"fft --curve bn254 --input $narrow --scalar-column point --size 8 --out x") should
      include("not below the group order")
  }

  test("tables of two curves, or of another curve than the option's, are bad input") {
    done("generate --group g1 --rows 2 --out bls").get("curve").asText shouldBe "bls12-381"
    done("generate --group g1 --rows 2 --out bn --curve bn254")
    notes(home.resolve("bls")) shouldBe Map("zkspark.format" -> "1", "zkspark.group" -> "g1")
    for (
      line <- Seq(
        "msm --group g1 --points bls --scalars bn",
        "msm --group g1 --points bn --scalars bls",
        "msm --group g1 --input {bls,bn}",
        "msm --group g1 --input bls --curve bn254",
        "fft --input bn --out x --curve bls12_381",
        "export raw --input bls --out x --curve bn254",
        "fk20 --powers bn --input bls --by index --cell-size 1 --out x",
        "import blobs bls --out x --curve bn254"
      )
    ) failure(3, line) should (include("bn254") and include("bls12-381"))
    // One table may name the curve of both.
    val result = done(s"msm --group g1 --points bn --scalars ${numbers(Seq(1, 0))}")
    result.get("uncompressed").asText shouldBe "0x" + hex(column(home.resolve("bn"), "point").head)
  }

  test("options that the curve lacks are wrong usage, whoever names the curve") {
    done("generate --group g1 --rows 2 --out named --curve bn254")
    for (
      (options, cause) <- Seq(
        "--group g1 --point-encoding zcash" -> "zcash is for --curve bls12-381",
        "--group g1 --point-encoding eip2537" -> "eip2537 is for --curve bls12-381",
        s"--size ${1 << 29}" -> "no FFT of more than 2^28",
        s"--coset $R" -> "below the group order"
      );
      input <- Seq("named", "absent --curve bn254")
    ) failure(2, s"fft --out x --input $input $options") should include(cause)
    failure(2, s"msm --group g1 --input ${terms(G1)(_.bytes())} --point-encoding gnark") should
      include("--curve bn254")
    failure(2, "export raw --input named --out x --group g1 --to-encoding zcash")
    failure(2, "bench fft --curve bn254 --log-size 29") should include("0 to 28")
    failure(2, "demo --curve pallas") should include("bls12-381 or bn254")
  }

  test("a footer that names a third curve, or none in format 2, is bad input") {
    for (
      (curve, cause) <- Seq(
        Some("bls12-377") -> "curve 'bls12-377'",
        None -> "no note zkspark.curve"
      )
    ) {
      val input = newPath()
      val footer = Map("zkspark.format" -> "2") ++ curve.map("zkspark.curve" -> _)
      Parquet.writeFile(input, Seq(Map("scalar" -> 1L)), notes = footer)
      failure(3, s"fft --input $input --out x") should include(cause)
    }
  }
}
