package dev.zkspark.job.kzg

import dev.zkspark.api.{KzgColumn, KzgOptions, Output, Table, VerificationException}
import dev.zkspark.api.KzgColumn.BLOB_PROOF
import dev.zkspark.api.KzgColumn.CELL_PROOFS
import dev.zkspark.api.KzgColumn.COMMITMENT
import dev.zkspark.api.KzgColumn.PROOF
import dev.zkspark.api.KzgColumn.VERSIONED_HASH
import dev.zkspark.compute.{PointDecoder, PointLayout}
import dev.zkspark.curve.Point
import dev.zkspark.job.kzg.Ckzg.constant
import dev.zkspark.job.kzg.Ckzg.random
import dev.zkspark.job.kzg.Ckzg.samples
import dev.zkspark.job.kzg.Ckzg.sparse
import dev.zkspark.job.kzg.Ckzg.zero
import dev.zkspark.protocol.Blobs
import ethereum.ckzg4844.CKZG4844JNI
import java.util.HexFormat
import scala.util.{Try, Using}

/** kzg --verify, on rows that c-kzg has made. */
class VerifySuite extends Archive {
  private val G = Point.generator(Blobs.CURVE.g1)

  private def whole(sample: Sample) = stored(sample, "z" +: Ckzg.Columns: _*)

  private def moved(by: Point)(point: String) = {
    val bytes = HexFormat.of.parseHex(point)
    hex(PointDecoder.checked(G.group, PointLayout.COMPRESSED, bytes).add(by).toCompressed)
  }

  private def ckzgAccepts(row: Stored): Boolean = {
    def bytes(column: String, times: Int = 1) = HexFormat.of.parseHex(row(column).mkString * times)
    Ckzg.loaded(Try {
      val commitment = bytes("commitment")
      CKZG4844JNI.verifyBlobKzgProof(bytes("blob"), commitment, bytes("blob_proof")) &&
      CKZG4844JNI.verifyKzgProof(commitment, bytes("z"), bytes("y"), bytes("proof")) &&
      CKZG4844JNI.verifyCellKzgProofBatch(
        bytes("commitment", 128),
        Array.range(0, 128).map(_.toLong),
        bytes("cells"),
        bytes("cell_proofs")
      )
    }.getOrElse(false))
  }

  test("exactly the rows that c-kzg refuses are set aside, each for its own reason") {
    val good = whole(random)
    val placeholder = ": infinity is the placeholder for a missing proof"
    val wrongBlobProof = "blob_proof: it does not verify for the blob and the commitment"
    val wrongOpening = "proof: it does not verify for the commitment, z and y"
    val wrongCellProofs = "cell_proofs: they do not all verify for the blob and the commitment"
    val bad = Seq(
      edit(good, "blob")(flipped) -> "commitment: it does not match the blob",
      edit(whole(zero), "blob")(flipped) -> "commitment: it does not match the blob",
      edit(good, "commitment")(_ => "80" + "00" * 46 + "04") ->
        "commitment: the point is on the curve, but outside the prime-order subgroup",
      (good - "commitment") -> "commitment: the value is null",
      edit(good, "blob_proof")(moved(G)) -> wrongBlobProof,
      edit(good, "blob_proof")(_ => Infinity) -> (wrongBlobProof + placeholder),
      // These two errors cancel in a sum with equal weights, as do the two in one row below.
      edit(good, "proof")(moved(G)) -> wrongOpening,
      edit(good, "proof")(moved(G.negate)) -> wrongOpening,
      edit(good, "y")(flipped) -> wrongOpening,
      edit(good, "cells", 100)(flipped) -> "cells: cell 100: it does not match the blob",
      edit(edit(good, "cell_proofs", 3)(moved(G)), "cell_proofs", 9)(
        moved(G.negate)
      ) -> wrongCellProofs,
      edit(whole(constant), "cell_proofs", 127)(moved(G)) -> wrongCellProofs,
      edit(good, "cell_proofs", 5)(_ => "80" + "00" * 46 + "01") ->
        "cell_proofs: proof 5: the point is not on the curve",
      (good + ("cell_proofs" -> Seq.fill(128)(Infinity))) -> (wrongCellProofs + placeholder),
      (good + ("cell_proofs" -> good("cell_proofs").tail)) ->
        "cell_proofs: the list has 127 elements, not 128"
    )
    val neighbours = samples.map(whole(_) -> "")
    val mixed = bad.grouped(3).zip(neighbours).flatMap { case (some, next) => some :+ next }.toSeq
    val (kept, reasons) =
      audit(saved(asBinary(mixed.map(_._1))), KzgOptions.verify(KzgColumn.values.toSeq: _*))
    mixed.indices.map(reasons.getOrElse(_, "")) shouldBe mixed.map(_._2)
    val accepted = mixed.indices.filter(id => ckzgAccepts(mixed(id)._1))
    accepted should have size samples.size.toLong
    requireRows(kept, accepted.map(id => id -> mixed(id)._1).toMap)
  }

  test("a DataFrame of hex under other names is marked, and may gain columns") {
    val good = stored(sparse, "blob", "commitment", "versioned_hash", "blob_proof")
    val rows =
      Seq(edit(good, "versioned_hash")(flipped), edit(good, "blob_proof")("0x" + _.toUpperCase))
    val input = asHex(rows).withColumnRenamed("blob_proof", "kzg_proof")
    val options = KzgOptions
      .verify(VERSIONED_HASH, BLOB_PROOF)
      .emit(COMMITMENT)
      .column("blob_proof", "kzg_proof")
      .column("reason", "why")
      .markRejects(true)
    Using.resource(zk.proofs.kzg(Ckzg.setup(spark), Table.of(input), options.build)) { result =>
      this.rows(result.dataFrame.select("why", "commitment")) shouldBe Seq(
        Seq("versioned_hash: it is not the hash of the blob's commitment", null),
        Seq(null, sparse("commitment").head)
      )
    }
  }

  test("a blob is verified by its commitment, and so is one whose commitment is replaced") {
    val good = stored(random, "blob", "commitment", "proof", "z", "y")
    val input = Table.of(asHex(Seq(good, edit(good, "blob")(flipped))))
    for (
      options <- Seq(KzgOptions.verify(KzgColumn.BLOB), KzgOptions.verify(PROOF).emit(COMMITMENT))
    ) {
      audit(input, options)._2 shouldBe Map(1 -> "commitment: it does not match the blob")
    }
  }

  test("an opening needs no blob and no output, and the first bad row ends the job") {
    val good = stored(random, "commitment", "proof", "z", "y")
    val options = KzgOptions.verify(PROOF).build
    def verify(rows: Stored*) = zk.proofs.verify(Ckzg.setup(spark), Table.of(asHex(rows)), options)
    verify(good, good).stats.rows shouldBe 2
    intercept[VerificationException](
      verify(good, edit(good, "z")(flipped), good - "y")
    ).getMessage should
      startWith("partition 0 of the DataFrame, row 1, column 'proof': it does not verify")
    refusal(verify(good - "commitment")) should include("column 'commitment'")
    intercept[IllegalArgumentException](
      zk.proofs
        .verify(Ckzg.setup(spark), Table.of(asHex(Seq(good))), KzgOptions.emit(CELL_PROOFS).build)
    )
  }

  test("whole rows keep their bytes, in both tables, while later batches are read") {
    val input = session
      .range(0, 2400, 1, 1)
      .selectExpr(
        "repeat(sha2(string(id), 256), 32) as note",
        s"'$Infinity' as commitment",
        s"'$Infinity' as proof",
        "id as z",
        "if(id % 100 = 7, 1, 0) as y"
      )
    val (out, rejects) = (newPath().toString, newPath().toString)
    val options = KzgOptions.verify(PROOF).build
    zk.proofs.kzg(
      Ckzg.setup(spark),
      saved(input),
      Output.parquet(out),
      Output.parquet(rejects),
      options
    )
    for ((table, y) <- Seq(out -> 0, rejects -> 1)) {
      val equal = session.read.parquet(table).drop("reason").collect().toSet ==
        input.where(s"y = $y").collect().toSet
      assert(equal, s"where y = $y")
    }
  }
}
