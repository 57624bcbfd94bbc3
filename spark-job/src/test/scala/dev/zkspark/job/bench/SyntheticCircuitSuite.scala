package dev.zkspark.job.bench

import dev.zkspark.curve.Curve
import dev.zkspark.formats.{InputFile, R1cs}
import dev.zkspark.testing.SparkSuite
import java.nio.ByteBuffer
import java.nio.file.Files
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Using

/** The benchmark's circuit must be satisfied, and no cheaper to prove than it claims. */
class SyntheticCircuitSuite extends SparkSuite {
  private case class Term(row: Long, matrix: Int, wire: Int, value: BigInt)

  private def terms(circuit: R1cs): Seq[Term] =
    Using.resource(circuit.cut(Long.MaxValue).get(0).open()) { cursor =>
      val all = mutable.Buffer.empty[Term]
      val value = ByteBuffer.allocate(32)
      while (cursor.next()) {
        cursor.copyValue(value, 0)
        all += Term(cursor.row, cursor.matrix, cursor.wire.toInt, BigInt(1, value.array.reverse))
      }
      all.toSeq
    }

  for ((curve, logSize, publics) <- Seq((Curve.BN254, 9, 3), (Curve.BLS12_381, 2, 2))) {
    test(s"$curve at 2^$logSize: different full-size witnesses satisfy rows that use every wire") {
      val (circuit, folder) = (new SyntheticCircuit(curve, logSize, publics, 1), newPath())
      val context = new JavaSparkContext(spark)
      CircuitFiles.write(context, circuit, 2, folder.toString)
      val r1cs = R1cs.read(InputFile.at(context, folder.resolve(CircuitFiles.R1CS).toString))
      val wires = 1 << logSize
      (r1cs.variables, r1cs.constraints + r1cs.publics + 1) shouldBe ((wires, wires))
      val all = terms(r1cs)
      for (matrix <- Seq(R1cs.A, R1cs.B)) {
        all.filter(_.matrix == matrix).map(_.wire).distinct.size should be >= wires - publics - 1
      }

      val r = BigInt(curve.scalars.modulus)
      val witnesses = Seq(0, 1).map { number =>
        val bytes = Files.readAllBytes(folder.resolve(CircuitFiles.witnessName(number)))
        val values = bytes.takeRight(32 * wires).grouped(32).map(b => BigInt(1, b.reverse)).toVector
        values.take(1 + publics) shouldBe
          BigInt(1) +: circuit.signals(number).asScala.map(signal => BigInt(signal.toBigInteger))
        for (row <- all.groupBy(_.row).values) {
          def sum(matrix: Int) =
            row.filter(_.matrix == matrix).map(t => t.value * values(t.wire)).sum
          (sum(R1cs.A) * sum(R1cs.B) - sum(R1cs.C)) % r shouldBe 0
        }
        values.tail
      }
      witnesses.flatten.distinct.count(_.bitLength > 230) shouldBe 2 * (wires - 1)
    }
  }
}
