package dev.zkspark.formats

import dev.zkspark.compute.{EncodedColumn, PointLayout, ScalarLayout}
import dev.zkspark.curve.Group
import dev.zkspark.formats.DamagedFormatsTest._
import dev.zkspark.protocol.Blobs
import dev.zkspark.storage.Storage
import dev.zkspark.table.RowRange
import dev.zkspark.testing.{Damage, Outcome, ScratchFile}
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.util.{HexFormat, OptionalLong}
import net.jqwik.api.{Arbitraries, Arbitrary, ForAll, Property, Provide}
import org.junit.jupiter.api.Assertions.{assertArrayEquals, assertEquals, assertTrue}
import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

/** The parsers of other tools' files, on damaged ones. jqwik runs this, with the JUnit classes. */
class DamagedFormatsTest {
  @Provide def samples: Arbitrary[Sample] = Arbitraries.of(Samples.asJava)

  @Provide def damage: Arbitrary[Damage] = Damage.any

  @Property(seed = "1", tries = 3000)
  def binaryFileIsRefusedOrItsRecordsAreRead(
      @ForAll("samples") sample: Sample,
      @ForAll seed: Long,
      @ForAll("damage") damage: Damage
  ): Unit = {
    val random = new Random(seed)
    val bytes =
      if (random.nextInt(4) == 0) damage.to(sample.bytes)
      else damage.at(sample.bytes, sample.frame(random.nextInt(sample.frame.size)))
    val file = input(bytes)
    val outcome = Outcome.of(Binary.path, () => sample.lists(file).map(list => list -> rows(list)))
    if (!outcome.isRefused) {
      for ((list, read) <- outcome.value) {
        assertTrue(list.end <= bytes.length)
        assertArrayEquals(bytes.slice(list.offset.toInt, list.end.toInt), read)
      }
      if (sample.countsTwice) {
        assertEquals(sample.sound.map(_.count), outcome.value.map(_._1.count))
      }
    }
  }

  @Property(seed = "2", tries = 1000)
  def tasksShareLinesWithoutLossOrRepeat(
      @ForAll seed: Long,
      @ForAll("damage") damage: Damage
  ): Unit = {
    val random = new Random(seed)
    val ends = Seq("\n", "\r\n", "\r", "\n\n")
    val sound = Seq.fill(100)(BigInt(200, random).toString + ends(random.nextInt(ends.size)))
    val bytes = damage.to(sound.mkString.getBytes(ISO_8859_1))
    val file = input(bytes)
    val cuts = 0 +: Seq.fill(8)(random.nextInt(bytes.length + 1)).sorted :+ bytes.length
    val ranges = cuts.distinct.zip(cuts.distinct.tail).map { case (a, b) => new RowRange(a, b) }
    val outcome = Outcome.of(Binary.path, () => ranges.flatMap(lines(file, _)))
    val expected = new String(bytes, ISO_8859_1).split("[\r\n]").toSeq
    if (outcome.isRefused) assertTrue(expected.exists(_.length > 4000), outcome.refusal.message)
    else assertEquals(expected.map(_.stripLeading).filter(_.nonEmpty), outcome.value)
  }

  @Property(seed = "3", tries = 100)
  def blobIsRefusedOrIsWhatItsFileSays(
      @ForAll text: Boolean,
      @ForAll("damage") damage: Damage
  ): Unit = {
    val bytes = damage.to(if (text) s"0x${hex(Blob)}\n".getBytes(ISO_8859_1) else Blob)
    val file = (if (text) Text else Binary).write(bytes)
    val outcome = Outcome.of(file, () => new BlobFile(Storage.LOCAL).read(file.toString))
    val said =
      if (text) new String(bytes, ISO_8859_1).filterNot(_.isWhitespace).toLowerCase else hex(bytes)
    val expected = Some(said.stripPrefix("0x")).filter(_.matches(s"[0-9a-f]{${2 * Blobs.BYTES}}"))
    assertEquals(expected, Option(outcome.value).map(read => hex(read.array.take(read.limit))))
  }
}

object DamagedFormatsTest {
  private val Binary = ScratchFile.create(".bin")
  private val Text = ScratchFile.create(".txt")
  private val Blob = new Random(1).nextBytes(Blobs.BYTES)

  /** @param countsTwice whether both a header and a section's length tell the size of each list */
  final case class Sample(name: String, countsTwice: Boolean)(
      val bytes: Array[Byte],
      parse: InputFile => Contents
  ) {
    def lists(file: InputFile): Seq[Records] = {
      val contents = parse(file)
      contents.points.asScala.toSeq ++ contents.lists.asScala
    }

    val sound: Seq[Records] = lists(input(bytes))

    /** The places of the first byte, and of all that are no part of a record. */
    val frame: IndexedSeq[Int] =
      bytes.indices.filter(at => at == 0 || !sound.exists(l => l.offset <= at && at < l.end))
  }

  private val Compressed = new Encoding.Points(Group.BLS12_381_G1, PointLayout.COMPRESSED)

  private val Samples = Seq(
    Sample("ptau", true)(Layouts.ptau(1), Ptau.read(_).contents),
    Sample("zkey", true)(Layouts.zkey(), Zkey.read(_).contents),
    Sample("wtns", true)(Layouts.wtns(Seq(1, 2, 3)), Wtns.read),
    Sample("bellman", false)(Layouts.bellman, Bellman.read),
    Sample("challenge", false)(Layouts.powersOfTau(2, false), PowersOfTau.read(_).contents),
    Sample("response", false)(Layouts.powersOfTau(2, true), PowersOfTau.read(_).contents),
    Sample("raw", false)(
      Blob.take(480),
      Raw.read(_, Compressed, OptionalLong.empty, OptionalLong.empty)
    )
  )

  private def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)

  private def input(bytes: Array[Byte]): InputFile = {
    val path = new org.apache.hadoop.fs.Path(Binary.write(bytes).toUri)
    new InputFile(Storage.LOCAL, path, bytes.length, null)
  }

  /** As they are staged for a back end, which checks the values. */
  private def rows(list: Records): Array[Byte] =
    Using.resource(list.slice(new RowRange(0, list.count)).open()) { cursor =>
      val count = Math.toIntExact(list.count)
      val width = list.encoding.bytes
      val staged = if (list.encoding.isInstanceOf[Encoding.Scalars]) {
        val scalars = EncodedColumn.onHeap[ScalarLayout](count, width)
        cursor.readScalars(scalars, count)
        scalars
      } else {
        val points = EncodedColumn.onHeap[PointLayout](count, 2 * width)
        cursor.readPoints(points, count)
        points
      }
      staged.slots.array.grouped(staged.slotBytes).flatMap(_.take(width)).toArray
    }

  private def lines(file: InputFile, bytes: RowRange): Seq[String] =
    Using.resource(new Lines(file, bytes)) { lines =>
      Iterator
        .continually(lines)
        .takeWhile(_.next())
        .map(line => new String(line.bytes, line.start, line.end - line.start, ISO_8859_1))
        .toList
    }
}
