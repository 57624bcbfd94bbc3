package dev.zkspark.formats

import dev.zkspark.curve.Curve
import dev.zkspark.job.setup.Circuit
import dev.zkspark.storage.Storage
import dev.zkspark.testing.{Damage, Outcome, ScratchFile}
import java.nio.ByteBuffer
import net.jqwik.api.{Arbitrary, ForAll, Property, Provide}
import org.apache.hadoop.fs.Path
import org.junit.jupiter.api.Assertions.{assertArrayEquals, assertEquals, assertTrue}
import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

/** The reader of .r1cs files. jqwik runs this, with the JUnit classes. */
class DamagedCircuitTest {
  import DamagedCircuitTest._

  @Provide def damage: Arbitrary[Damage] = Damage.any

  @Property(seed = "1", tries = 30)
  def piecesOfAnySizeGiveEveryTerm(@ForAll seed: Int): Unit = {
    val random = new Random(seed)
    val circuit = Circuit.random(Curve.values()(seed & 1), 9, 3, random.nextInt(12), seed)
    assertEquals(circuit, read(R1cs.read(input(circuit.bytes)), 1 + random.nextInt(900)))
  }

  @Property(seed = "2", tries = 1500)
  def fileIsRefusedOrItsConstraintsAreWhatItSays(@ForAll("damage") damage: Damage): Unit = {
    val bytes = damage.to(Sound)
    val file = input(bytes)
    val outcome = Outcome.of(File.path, () => Some(R1cs.read(file)).map(r => r -> read(r, 300)).get)
    if (!outcome.isRefused) {
      val (r1cs, circuit) = outcome.value
      assertTrue(circuit.constraints.flatten.flatten.forall(_._1 < r1cs.variables))
      assertArrayEquals(
        bytes.slice(r1cs.start.toInt, r1cs.end.toInt),
        circuit.copy(wires = 9).sections.head._2
      )
    }
  }
}

object DamagedCircuitTest {
  private val File = ScratchFile.create(".r1cs")
  private val Sound = Circuit.random(Curve.BN254, wires = 9, publics = 3, rows = 3).bytes

  private def input(bytes: Array[Byte]): InputFile =
    new InputFile(Storage.LOCAL, new Path(File.write(bytes).toUri), bytes.length, null)

  private def read(r1cs: R1cs, pieceBytes: Int): Circuit = {
    val lists = Array.fill(r1cs.constraints.toInt, 3)(Vector.empty[(Int, BigInt)])
    for (piece <- r1cs.cut(pieceBytes).asScala) {
      Using.resource(piece.open()) { cursor =>
        while (cursor.next()) {
          val value = ByteBuffer.allocate(32)
          cursor.copyValue(value, 0)
          lists(cursor.row.toInt)(cursor.matrix) :+= cursor.wire.toInt -> BigInt(
            1,
            value.array.reverse
          )
        }
      }
      val rows = lists.slice(piece.rows.start.toInt, piece.rows.end.toInt)
      assertEquals((0 to 2).map(matrix => rows.map(_(matrix).size.toLong).sum), piece.terms.asScala)
    }
    Circuit(r1cs.curve, r1cs.variables.toInt, r1cs.publics.toInt, lists.toSeq.map(_.toSeq))
  }
}
