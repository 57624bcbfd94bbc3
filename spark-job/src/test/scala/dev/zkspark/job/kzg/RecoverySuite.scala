package dev.zkspark.job.kzg

import dev.zkspark.api.{KzgOptions, Output, Table, ZkSpark}
import dev.zkspark.api.KzgColumn.BLOB
import dev.zkspark.api.KzgColumn.BLOB_PROOF
import dev.zkspark.api.KzgColumn.CELLS
import dev.zkspark.api.KzgColumn.CELL_PROOFS
import dev.zkspark.job.kzg.Ckzg.constant
import dev.zkspark.job.kzg.Ckzg.random
import dev.zkspark.job.kzg.Ckzg.sparse
import dev.zkspark.job.kzg.Ckzg.zero
import scala.collection.mutable
import scala.util.Random

/** kzg --from-cells, on cells that c-kzg has made. */
class RecoverySuite extends Archive {

  /** A row with this many cells and their proofs, at places that the seed chooses. */
  private def some(sample: Sample, count: Int, seed: Int = 0): Stored = {
    val kept = new Random(seed).shuffle(Vector.range(1, 128)).prepended(0).take(count).toSet
    stored(sample, "commitment") ++ stored(sample, "cells", "cell_proofs").map { case (name, all) =>
      name -> all.indices.map(cell => if (kept(cell)) all(cell) else null)
    }
  }

  test("any 64 or more cells give the blob and all cells, unless they are damaged") {
    val good = Seq(random -> 64, random -> 65, zero -> 64, sparse -> 127, constant -> 128)
    val rows = good.zipWithIndex.map { case ((sample, count), seed) =>
      some(sample, count, seed)
    } ++ Seq(
      some(random, 63),
      edit(some(random, 65), "cells")(flipped),
      edit(some(random, 64), "cells")(flipped),
      edit(some(random, 64), "cells")(_.drop(2)),
      some(random, 64) - "cells"
    )
    val (kept, reasons) = audit(
      saved(asBinary(rows.map(_ - "cell_proofs"))),
      KzgOptions.emit(BLOB, CELLS).fromCells(true)
    )
    requireRows(
      kept,
      good.indices.map(id => id -> stored(good(id)._1, "commitment", "blob", "cells")).toMap
    )
    reasons shouldBe Map(
      5 -> "cells: the row has 63 cells, but recovering its blob takes 64",
      6 -> "cells: the cells disagree with each other, so one or more are damaged",
      7 -> "commitment: it does not match the blob that the cells give",
      8 -> "cells: cell 0: it has 2047 bytes, not 2048",
      9 -> "cells: the row has no cells and no blob"
    )
  }

  test("the proofs of any number of cells are verified") {
    val rows = Seq(
      some(random, 1),
      some(zero, 3),
      some(sparse, 128),
      edit(some(random, 2), "cells")(flipped),
      edit(some(random, 2), "cell_proofs")(_ => null),
      edit(some(random, 2), "cells")(_ => null),
      some(random, 0),
      stored(random, "blob", "commitment")
    )
    val (kept, reasons) =
      audit(Table.of(asHex(rows)), KzgOptions.verify(CELL_PROOFS).fromCells(true))
    requireRows(kept, (0 to 2).map(id => id -> rows(id)).toMap)
    reasons shouldBe Map(
      3 -> "cell_proofs: they do not all verify for the cells and the commitment",
      4 -> "cell_proofs: cell 0 has no proof",
      5 -> "cell_proofs: proof 0 has no cell",
      6 -> "cells: the row has no cells and no blob",
      7 -> "cell_proofs: the row has none; if it has a blob_proof, verify that too"
    )
  }

  test("a stored blob is compared with the row's cells, unless it is replaced and can be spared") {
    def row(count: Int) = some(random, count) - "cell_proofs" ++ stored(random, "blob")
    val differs = "blob: it is not the blob that the cells give"
    val input = Table.of(
      asHex(
        Seq(
          edit(row(64), "blob")(flipped),
          edit(row(64), "cells")(flipped) - "commitment",
          row(64) - "commitment" - "blob",
          edit(row(10), "cells")(flipped),
          row(10)
        )
      )
    )
    val reasons = Map(
      1 -> differs,
      2 -> "cells: any 64 cells agree, and the row has no blob or commitment to check them by",
      3 -> "cells: cell 0: it does not match the blob"
    )
    def verify = KzgOptions.verify(CELLS).fromCells(true)
    audit(input, verify)._2 shouldBe reasons + (0 -> differs)
    val (repaired, left) = audit(input, verify.emit(BLOB))
    left shouldBe reasons
    requireRows(repaired, Seq(0, 4).map(_ -> stored(random, "commitment", "blob")).toMap)
  }

  test("blobs that nothing could check are counted, with a warning") {
    val said = mutable.Buffer.empty[String]
    val rows = Seq(some(zero, 64), some(zero, 64) - "commitment", some(zero, 65) - "commitment")
    val result = ZkSpark
      .builder(session)
      .messages(said += _)
      .build
      .proofs
      .kzg(
        Ckzg.setup(spark),
        Table.of(asHex(rows)),
        Output.parquet(newPath().toString),
        KzgOptions.emit(BLOB).fromCells(true).build
      )
    (result.stats.rows, result.unchecked) shouldBe (3, 1)
    exactly(1, said) should include("have no 'commitment'")
  }

  test("rows of blobs and rows of cells are verified, and completed, in one job") {
    val ofBlob = stored(sparse, "blob", "commitment", "blob_proof")
    val rows = Seq(
      ofBlob,
      edit(some(random, 64) ++ stored(random, "blob"), "blob")(flipped),
      ofBlob + ("blob_proof" -> random("blob_proof")),
      ofBlob - "blob_proof"
    )
    val (kept, reasons) = audit(
      saved(asBinary(rows)),
      KzgOptions.verify(BLOB_PROOF, CELL_PROOFS).emit(BLOB, BLOB_PROOF, CELL_PROOFS).fromCells(true)
    )
    val columns = Seq("commitment", "blob", "blob_proof", "cell_proofs")
    requireRows(kept, Map(0 -> stored(sparse, columns: _*), 1 -> stored(random, columns: _*)))
    reasons shouldBe Map(
      2 -> "blob_proof: it does not verify for the blob and the commitment",
      3 -> "blob_proof: the value is null"
    )
  }
}
