package dev.zkspark.job.kzg

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper
import dev.zkspark.api.{KzgColumn, Output, Table}
import dev.zkspark.api.KzgColumn.BLOB_PROOF
import dev.zkspark.api.KzgColumn.CELLS
import dev.zkspark.api.KzgColumn.CELL_PROOFS
import dev.zkspark.api.KzgColumn.COMMITMENT
import dev.zkspark.api.KzgColumn.PROOF
import dev.zkspark.testing.Parquet
import scala.jdk.CollectionConverters._

/** The consensus specification's vectors, under Ethereum's own setup. */
class KzgVectorSuite extends BlobSuite {
  private def mainnet = Ckzg.setup(spark, sample("trusted-setup/trusted_setup.txt"))

  private def leaves(node: JsonNode): Seq[String] =
    if (node.isArray) node.asScala.toSeq.flatMap(leaves) else Seq(node.asText.stripPrefix("0x"))

  private def check(function: String, asked: KzgColumn*)(columns: String*): Unit = test(function) {
    // A commitment is never an input here, so a bad one cannot be given.
    val cases = sample(s"kzg/$function/kzg-mainnet").toFile.listFiles.toSeq.sorted
      .filterNot(_.getName.contains("invalid_commitment"))
      .map(folder =>
        folder.getName -> new YAMLMapper().readTree(folder.toPath.resolve("data.yaml").toFile)
      )
    val rows = cases.map { case (name, data) =>
      data
        .get("input")
        .properties
        .asScala
        .map(f => f.getKey -> f.getValue.asText)
        .toMap - "commitment" + ("name" -> name)
    }
    val (out, rejects) = (newPath().toString, newPath().toString)
    val input = Table.parquet(write(rows))
    zk.proofs.kzg(mainnet, input, Output.parquet(out), Output.parquet(rejects), emit(asked: _*))
    val (invalid, valid) = cases.partition(_._2.get("output").isNull)
    Parquet.read(rejects).map(_.getString("name", 0)) shouldBe invalid.map(_._1)
    val written = Parquet.read(out)
    written.map(_.getString("name", 0)) should (not be empty and equal(valid.map(_._1)))
    for ((row, (name, data)) <- written.zip(valid)) {
      val equal = columns.flatMap(elements(row, _)) == leaves(data.get("output"))
      assert(equal, name)
    }
  }

  check("blob_to_kzg_commitment", COMMITMENT)("commitment")
  check("compute_kzg_proof", PROOF)("proof", "y")
  check("compute_blob_kzg_proof", BLOB_PROOF)("blob_proof")
  check("compute_cells_and_kzg_proofs", CELLS, CELL_PROOFS)("cells", "cell_proofs")
}
