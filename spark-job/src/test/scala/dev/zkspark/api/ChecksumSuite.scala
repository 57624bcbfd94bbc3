package dev.zkspark.api

import dev.zkspark.testing.{Parquet, Terms}
import java.nio.file.{Files, Paths}
import org.apache.commons.lang3.exception.ExceptionUtils

/** One changed bit leaves a scalar valid, so only its page's checksum can tell. */
class ChecksumSuite extends FrameSuite {
  private def damaged(table: String): String = {
    val scalar = Parquet.read(table)(9).getBinary("scalar", 0).getBytes
    for (file <- Paths.get(table).toFile.listFiles) {
      val bytes = Files.readAllBytes(file.toPath)
      val last = bytes.indexOfSlice(scalar) + scalar.length - 1
      if (bytes.containsSlice(scalar)) {
        Files.write(file.toPath, bytes.updated(last, (bytes(last) ^ 1).toByte))
      }
    }
    table
  }

  private lazy val generated = {
    val path = newPath().toString
    zk.generate(Group.G1, 32, 0, Output.parquet(path))
    damaged(path)
  }

  private lazy val shuffled = damaged(write(terms.zipWithIndex.map { case (term, row) =>
    term.row + ("index" -> row * 13L % terms.size)
  }))

  test("every way of reading a table verifies its pages") {
    for (table <- Seq(generated, shuffled).map(Table.parquet)) {
      def out = newPath().toString
      val causes = Seq(
        refusal(zk.msm(table, g1)),
        refusal(zk.msm(table, table, g1)),
        refusal(zk.msmBy("index", table.withoutIndex, Output.parquet(out), g1)),
        refusal(zk.fft(table, Output.parquet(out), FftOptions.overScalars.build)),
        refusal(zk.formats.exportTo(table, Output.at(out), ExportOptions.of(Format.HEX)))
      )
      all(causes) should include("does not match its checksum")
    }
  }

  test("Spark verifies the pages under a DataFrame only if it is asked to") {
    zk.msm(Table.of(session.read.parquet(shuffled)), g1).hex should not be
      Terms.hex(Group.G1, terms)
    val checked = session.read.option("parquet.page.verify-checksum.enabled", true)
    val failure = intercept[Exception](zk.msm(Table.of(checked.parquet(shuffled)), g1))
    ExceptionUtils.getStackTrace(failure) should include("CRC checksum verification failed")
  }
}
