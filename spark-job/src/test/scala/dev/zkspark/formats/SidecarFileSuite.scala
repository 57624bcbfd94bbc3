package dev.zkspark.formats

import java.nio.ByteBuffer
import java.nio.charset.StandardCharsets.UTF_16LE
import java.nio.file.Files

import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

import dev.zkspark.formats.SidecarFiles.{hex => _, _}
import dev.zkspark.formats.sidecars.{Sidecar, SidecarFile}
import dev.zkspark.spark.BadInputException
import dev.zkspark.storage.Storage
import dev.zkspark.testing.Damage

/** The parsers of sidecars, without Spark. */
class SidecarFileSuite extends FormatSuite {
  private val block = Block(5)

  /** The hash_tree_root of that block's header, as Lodestar's SSZ library computes it. */
  private val Root = "c6a633d3f9218e54ade5e63c66b7582e43aca77803175ec33ee2068a82254363"

  private def read(bytes: Array[Byte]): Either[String, Seq[Sidecar]] = {
    val path = file(bytes)
    try {
      Using.resource(new SidecarFile(Storage.LOCAL, Storage.LOCAL.version(path.toString))) { file =>
        Right(Iterator.continually(file.next()).takeWhile(_ != null).toVector)
      }
    } catch { case e: BadInputException => Left(e.problem.cause) }
    finally Files.delete(path)
  }

  private def cause(bytes: Array[Byte]): String = read(bytes).swap.getOrElse(fail("it was read"))
  private def cause(json: String): String = cause(text(json))

  private def expected(entry: Entry): Sidecar = {
    def wrap(bytes: Array[Byte]) = ByteBuffer.wrap(bytes)
    def each(value: Int => Array[Byte]) = (0 until block.blobs).map(i => wrap(value(i))).asJava
    def column(i: Int, root: Array[Byte], commitments: java.util.List[ByteBuffer]) =
      new Sidecar.Column(
        5,
        wrap(root),
        i,
        each(block.cell(_, i)),
        each(block.proof(_, i)),
        commitments
      )
    entry match {
      case Bare(_, i) => new Sidecar.Blob(null, null, wrap(block.blob(i)), null, null)
      case Deneb(_, i) =>
        new Sidecar.Blob(
          5L,
          i.toLong,
          wrap(block.blob(i)),
          wrap(block.commitment(i)),
          wrap(block.proof(i))
        )
      case Fulu(_, i)  => column(i, java.util.HexFormat.of.parseHex(Root), each(block.commitment))
      case Gloas(_, i) => column(i, Array.fill(32)(6), null)
    }
  }

  private val kinds =
    Seq[Int => Entry](Bare(block, _), Deneb(block, _), Fulu(block, _), Gloas(block, _))

  test("every kind reads the same in every form") {
    // As bytes, 91 and 123 are JSON's opening brackets, and 4 is the first offset of a list of one.
    for (kind <- kinds; indexes <- Seq(Seq(0), Seq(4), Seq(91), Seq(123, 0, 127))) {
      val entries = indexes.map(kind)
      val jsons =
        Seq(reply(entries: _*), archived(entries: _*), entries.map(_.json).mkString("[", ",", "]"))
      val alone = entries.filter(_ => entries.size == 1).map(_.ssz)
      val lines = Seq(entries.map(_.json).mkString("\n")).filter(_.startsWith("{"))
      for (form <- (jsons ++ lines).map(text) ++ alone :+ sszList(entries: _*)) {
        read(form) shouldBe Right(entries.map(expected))
      }
    }
  }

  test("gzip may have several members") {
    for (kind <- kinds; form <- Seq(text(reply(kind(0), kind(1))), sszList(kind(0), kind(1)))) {
      val (first, second) = form.splitAt(form.length / 2)
      for (packed <- Seq(gzip(form), gzip(first) ++ gzip(second))) {
        read(packed) shouldBe Right(Seq(0, 1).map(kind).map(expected))
      }
    }
  }

  test("a blob may start with a bracket") {
    val blob = text("[\"") ++ block.blob(0).drop(2)
    read(blob) shouldBe Right(Seq(new Sidecar.Blob(null, null, ByteBuffer.wrap(blob), null, null)))
  }

  test("JSON reads the same however it was saved") {
    val entries = Seq(Deneb(block, 1), Fulu(block, 2))
    val saved = "\"0x([0-9a-f]+)\"".r
      .replaceAllIn(reply(entries: _*), found => s""""${found.group(1).toUpperCase}"""")
      .replaceAll("\"(\\d)\"", "$1")
      .replace(",", " ,\r\n\t")
      .replace("{", """{"other":{"data":[1],"slot":2},""")
    read(text(s"${0xfeff.toChar}\n$saved\r\n")) shouldBe Right(entries.map(expected))
    cause(s"${0xfeff.toChar}$saved".getBytes(UTF_16LE)) should include("UTF-16")
  }

  test("a block may have no blobs") {
    for (empty <- Seq("[]", reply(), """{"blob_sidecars":{"data":null}}""")) {
      read(text(empty)) shouldBe Right(Nil)
    }
  }

  test("a malformed file's fault is named") {
    val (sidecar, column) = (reply(Deneb(block, 0)), reply(Fulu(block, 0)))
    cause("") should include("failed download")
    cause(s"// Slot 5\n$column") should include("does not start with {")
    cause("""{"code":404,"message":"NOT_FOUND"}""") should include("beacon node's error 404")
    cause("""{"data":null,"code":500}""") should include("beacon node's error 500")
    cause("ab" * (1 << 17)) should include("bare hex text")
    cause("""{"data":[{"slot":"1"}]}""") should include("needs just one of the keys")
    cause("""{"data":["0x12"]}""") should include("/data/0 has 2 hex digits, but needs 262144")
    cause("""{"data":[null]}""") should include("/data/0 is no sidecar")
    cause(sidecar.replace("\"blob\":\"0x", "\"blob\":\"zz0x")) should include("/data/0/blob has")
    cause(sidecar.replaceFirst("(\"blob\":\"0x).", "$1g")) should include("blob is not hex")
    cause(sidecar.replace("\"index\":\"0\"", "\"index\":1,\"index\":0")) should include("twice")
    cause(sidecar.replace("\"index\":\"0\"", "\"index\":-1")) should include("no whole number")
    cause(sidecar.take(1 << 17)) should include("ends too soon")
    cause(column.replace("body_root", "body")) should include("has no body_root")
    cause(column.replace("kzg_proofs", "proofs")) should include("2 cells, but 0 proofs")
    cause(Fulu(block, 128).ssz) should include("index is 128")
    cause(Deneb(block, 4096).ssz) should include("index is 4096")
    cause(Deneb(Block(-1), 0).ssz) should include("slot is 2^63 or more")
    cause(Deneb(block, 0).ssz.init) should include("131927 bytes are no whole number")
    cause(Gloas(block, 7).ssz.init) should include("column 7 is cut short")
    // Cut to the length of a blob, columns must not pass for one.
    cause(sszList((0 to 40).map(Fulu(block, _)): _*).take(1 << 17)) should include("ends too soon")
    cause(gzip(text(sidecar)).init) should include("gzip data ends too soon")
  }

  test("a file past a limit is refused") {
    // Each of these would unpack to 4 GiB.
    for ((start, filler) <- Seq("" -> 0, "[" -> 32)) {
      val mebibytes = gzip(Array.fill(1 << 22)(filler.toByte))
      cause(Array.concat(gzip(text(start)) +: Seq.fill(1024)(mebibytes): _*)) should
        include("unpacks to more than 256 MiB")
    }
    cause(s"""["${"0" * (1 << 21)}"]""") should include("too long")
    cause(s"""{"${"k" * (1 << 21)}":0}""") should include("too long")
    cause("[" * 100000) should include("nested too deeply")
    val proof = s""""${"0" * 96}""""
    cause(Seq.fill(4097)(proof).mkString("""{"kzg_proofs":[""", ",", "]}")) should
      include("/kzg_proofs/4096 is beyond")
  }

  test("a damaged file is refused, or has all its entries; gzipped, they are also right") {
    val random = new Random(17)
    val sorts = Damage.Kind.values
    for (kind <- kinds; form <- Seq(text(reply(kind(0), kind(1))), sszList(kind(0), kind(1)))) {
      val whole = Seq(0, 1).map(kind).map(expected)
      for (sound <- Seq(form, gzip(form))) {
        val refused = (0 until (if (form.length > 100000) 40 else 400)).count { round =>
          val number = (1L << random.nextInt(64)) - random.nextInt(2)
          val damage = new Damage(sorts(round % sorts.length), random.nextInt(), number)
          val damaged = damage.to(sound)
          val result = read(damaged)
          for (entries <- result.toOption) withClue(damage) {
            entries.map(_.getClass) shouldBe whole.map(_.getClass)
            assert((sound eq form) || entries == whole)
          }
          result.isLeft
        }
        refused should be > 0
      }
    }
  }
}
