package dev.zkspark.job.kzg

import com.fasterxml.jackson.databind.JsonNode
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper
import dev.zkspark.api.{KzgOptions, Table}
import dev.zkspark.api.KzgColumn.BLOB_PROOF
import dev.zkspark.api.KzgColumn.CELLS
import dev.zkspark.api.KzgColumn.CELL_PROOFS
import scala.jdk.CollectionConverters._

/** The consensus specification's vectors for verifying and recovering, under Ethereum's setup. */
class BatchVectorSuite extends Archive {
  private def cases(function: String): Seq[(String, JsonNode)] =
    sample(s"kzg-batch/$function").toFile.listFiles.toSeq.sorted
      .map(file => file.getName -> new YAMLMapper().readTree(file))

  private def mainnet = Ckzg.setup(spark, sample("trusted-setup/trusted_setup.txt"))

  private def texts(list: JsonNode) = list.asScala.toSeq.map(_.asText.stripPrefix("0x"))

  /** A list with these values in these cells. An index past the last makes it too long. */
  private def spread(indexes: Seq[String], values: Seq[String]) = {
    val at = indexes.map(_.toInt).zip(values).toMap
    Seq.tabulate((at.keys.map(_ + 1).toSeq :+ 128).max)(at.getOrElse(_, null))
  }

  /** Each claim of a batch becomes a row. The batch holds if all its rows do. */
  private def check(function: String, options: KzgOptions.Builder)(
      rowsOf: (String => Seq[String]) => Seq[Stored]
  ): Unit = test(function) {
    val all = cases(function)
    val rows = all.flatMap { case (name, data) =>
      rowsOf(field => texts(data.get("input").get(field))).map(name -> _)
    }
    val (_, reasons) = audit(Table.of(asHex(rows.map(_._2))), options, mainnet)
    reasons.keys.map(rows(_)._1).toSet should
      (not be empty and equal(all.filterNot(_._2.get("output").asBoolean).map(_._1).toSet))
  }

  check("verify_blob_kzg_proof_batch", KzgOptions.verify(BLOB_PROOF)) { field =>
    field("blobs").lazyZip(field("commitments")).lazyZip(field("proofs")).map {
      (blob, commitment, proof) =>
        Map("blob" -> Seq(blob), "commitment" -> Seq(commitment), "blob_proof" -> Seq(proof))
    }
  }

  check("verify_cell_kzg_proof_batch", KzgOptions.verify(CELL_PROOFS).fromCells(true)) { field =>
    val (commitments, indexes) = (field("commitments"), field("cell_indices"))
    commitments.indices.groupBy(commitments).toSeq.map { case (commitment, claims) =>
      def list(name: String) = spread(claims.map(indexes), claims.flatMap(field(name).lift(_)))
      Map(
        "commitment" -> Seq(commitment),
        "cells" -> list("cells"),
        "cell_proofs" -> list("proofs")
      )
    }
  }

  test("recover_cells_and_kzg_proofs") {
    // A row's cells have their places, so they cannot come in a wrong order.
    val all = cases("recover_cells_and_kzg_proofs").filterNot(_._1.contains("shuffled")).map(_._2)
    val rows = all.map(_.get("input")).map { input =>
      Map("cells" -> spread(texts(input.get("cell_indices")), texts(input.get("cells"))))
    }
    val options = KzgOptions.emit(CELLS, CELL_PROOFS).fromCells(true)
    val expected = all.map(_.get("output")).zipWithIndex.collect {
      case (output, id) if !output.isNull =>
        id -> Map("cells" -> texts(output.get(0)), "cell_proofs" -> texts(output.get(1)))
    }
    expected should not be empty
    requireRows(audit(Table.of(asHex(rows)), options, mainnet)._1, expected.toMap)
  }
}
