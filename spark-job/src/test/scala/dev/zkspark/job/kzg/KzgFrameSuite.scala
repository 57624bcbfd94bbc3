package dev.zkspark.job.kzg

import dev.zkspark.api.{FrameSuite, InvalidOutputException, KzgColumn, KzgOptions, Output, Table}
import dev.zkspark.api.VerificationException
import dev.zkspark.api.KzgColumn.CELLS
import dev.zkspark.api.KzgColumn.COMMITMENT
import dev.zkspark.api.KzgColumn.PROOF
import dev.zkspark.job.kzg.Ckzg.openedInDomain
import dev.zkspark.job.kzg.Ckzg.samples
import dev.zkspark.job.kzg.Ckzg.sparse
import dev.zkspark.job.kzg.Ckzg.withElement
import dev.zkspark.job.kzg.Ckzg.zero
import dev.zkspark.testing.Terms.R
import java.nio.file.{Files, Paths}
import org.apache.spark.SparkException
import org.apache.spark.sql.{DataFrame, Row}
import scala.util.Using

class KzgFrameSuite extends FrameSuite {
  private def run(blobs: DataFrame, options: KzgOptions.Builder) =
    zk.proofs.kzg(Ckzg.setup(spark), Table.of(blobs), options.build)

  private def requireSample(row: Row, sample: Sample, columns: String*): Unit =
    for (column <- columns) {
      val found = row.getAs[Any](column) match {
        case bytes: Array[Byte] => Seq(bytes)
        case _                  => row.getSeq[Array[Byte]](row.fieldIndex(column))
      }
      val equal = found.map(hex) == sample(column)
      assert(equal, s"in $column")
    }

  test("every column equals c-kzg's, and the input is evaluated once") {
    val evaluated = spark.longAccumulator
    val kinds = Seq(openedInDomain, zero, sparse)
    val blobs = frame("z binary, blob binary", kinds.map(kind => Row(kind.z, kind.blob)), 1)
    val counted =
      session.createDataFrame(blobs.rdd.map { row => evaluated.add(1); row }, blobs.schema)
    Using.resource(run(counted, KzgOptions.emit(KzgColumn.values.toSeq: _*))) { result =>
      result.dataFrame.columns.toSeq shouldBe "z" +: Ckzg.Columns
      (result.rows, result.dataFrame.count()) shouldBe (3, 3)
      for ((row, kind) <- result.dataFrame.collect().zip(kinds)) {
        requireSample(row, kind, Ckzg.Columns: _*)
      }
    }
    evaluated.value shouldBe 3
  }

  test("columns of any type pass through, beside hex blobs and a z that is a number") {
    val blobs = frame("id long, blob string", Seq(Row(7L, "0x" + hex(sparse.blob)))).selectExpr(
      "*",
      "1 as z",
      "map('k', array(named_struct('a', id, 'b', null))) as tags",
      "timestamp_seconds(id) as seen",
      "cast(id as decimal(30, 4)) as price"
    )
    Using.resource(run(blobs, KzgOptions.emit(PROOF))) { result =>
      result.dataFrame.drop("proof", "y").collect() shouldBe blobs.drop("blob").collect()
      requireSample(result.dataFrame.head(), sparse, "proof", "y")
    }
  }

  test("a bad row is refused by its partition and row, or else marked among its neighbours") {
    val values = samples.map(_.blob).patch(1, Seq(withElement(9, R), null), 0) :+ Array[Byte](1)
    val blobs = frame("blob binary", values.map(Row(_)), 1)
    refusal(run(blobs, KzgOptions.emit(CELLS))) should
      startWith("partition 0 of the DataFrame, row 1, column 'blob': element 9 is not below")
    Using.resource(run(blobs, KzgOptions.emit(COMMITMENT, CELLS).markRejects(true))) { result =>
      val (good, bad) = result.dataFrame.collect().toSeq.partition(_.isNullAt(2))
      good should have size samples.size.toLong
      for ((row, sample) <- good.zip(samples)) requireSample(row, sample, "commitment", "cells")
      bad shouldBe Seq(
        "element 9 is not below the group order r",
        "the value is null",
        "it has 1 bytes, not 131072"
      ).map(cause => Row(null, null, s"blob: $cause"))
    }
  }

  test("rows keep their products and numbers over many batches") {
    val kinds = Seq.tabulate(23)(row => Option.when(row % 7 > 0)(samples(row % samples.size)))
    val blobs = frame("blob binary", kinds.map(kind => Row(kind.map(_.blob).orNull)), 1)
    Using.resource(run(blobs, KzgOptions.emit(CELLS).markRejects(true))) { result =>
      val rows = result.dataFrame.collect().toSeq
      rows.map(_.isNullAt(1)) shouldBe kinds.map(_.isDefined)
      for ((row, Some(sample)) <- rows.zip(kinds)) requireSample(row, sample, "cells")
    }
    val zeros = "if(id = 260, null, unhex(repeat('00', 131072))) as blob"
    refusal(
      run(session.range(0, 261, 1, 1).selectExpr(zeros), KzgOptions.emit(KzgColumn.BLOB))
    ) should
      startWith("partition 0 of the DataFrame, row 260, column 'blob'")
  }

  test("no rows give no rows, and what cannot work is refused") {
    val none = frame("blob binary, commitment int", Nil)
    drain(run(none, KzgOptions.emit(CELLS))) shouldBe empty
    intercept[InvalidOutputException](run(none, KzgOptions.emit(COMMITMENT)))
    refusal(run(none, KzgOptions.emit(CELLS).blobColumn("commitment"))) should include("is int")
  }

  test("Parquet files go to a DataFrame of the caller's session, with their folders' columns") {
    val root = s"${newPath()} [a]{b,c}*%20"
    def save(folder: String, id: Int, blob: Array[Byte]) =
      frame("id int, blob binary", Seq(Row(id, blob)), 1).write.parquet(s"$root/$folder")
    def prove(path: String) = {
      val options = KzgOptions.emit(COMMITMENT).markRejects(true).build
      Using.resource(zk.proofs.kzg(Ckzg.setup(spark), Table.parquet(path), options)) { result =>
        result.dataFrame.sparkSession shouldBe theSameInstanceAs(session)
        rows(result.dataFrame.sort("id"))
      }
    }
    save("dated/day=5", 1, sparse.blob)
    save("dated/day=6", 2, Array[Byte](9))
    prove(s"$root/dated") shouldBe Seq(
      Seq[Any](1, 5, sparse("commitment").head, null),
      Seq[Any](2, 6, null, "blob: it has 1 bytes, not 131072")
    )
    save("nested/a", 3, zero.blob)
    save("nested/b/c", 4, sparse.blob)
    prove(s"$root/nested") shouldBe
      Seq(3 -> zero, 4 -> sparse).map { case (id, kind) =>
        Seq[Any](id, kind("commitment").head, null)
      }
    session.conf.get("spark.sql.parquet.columnarReaderBatchSize") shouldBe "4096"

    refusal(prove(s"$root/none")) should include("no such file")
    val part = Files.list(Paths.get(root, "nested/a")).filter(_.toString.endsWith("parquet"))
    val hidden = Files.copy(part.findFirst.get, Paths.get(root, "_hidden.parquet"))
    refusal(prove(hidden.toString)) should include("Spark")
    frame("id string, blob binary", Seq(Row("x", zero.blob)), 1).write.parquet(s"$root/nested/d")
    refusal(prove(s"$root/nested")) should startWith(s"$root/nested: Spark cannot open it")
  }

  private def commitFiles(path: String) =
    zk.proofs.kzg(Ckzg.setup(spark), Table.parquet(path), KzgOptions.emit(COMMITMENT).build)

  private def saveZeros(folders: String*): String = {
    val root = newPath().toString
    val one = frame("blob binary", Seq(Row(zero.blob)), 1)
    folders.foreach(folder => one.write.mode("append").parquet(s"$root/$folder"))
    root
  }

  test("folders from which Spark would lose rows or columns are refused") {
    for (
      folders <- Seq(
        Seq("", "day=1"),
        Seq("a/day=1", "b/day=2"),
        Seq("day=1", "hour=2"),
        Seq("day=1/a/hour=2")
      )
    ) {
      refusal(commitFiles(saveZeros(folders: _*))) should include("name=value")
    }
    drain(commitFiles(saveZeros("a/day=1/hour=3/b", "a/day=2/hour=4"))).map(_.take(2)) should
      contain theSameElementsAs Seq(Seq(1, 3), Seq(2, 4))
  }

  test("files are read with the session's settings, but a damaged one is never passed over") {
    val settings = Map(
      "spark.sql.sources.partitionColumnTypeInference.enabled" -> "false",
      "spark.sql.files.ignoreCorruptFiles" -> "true"
    )
    val root = saveZeros("day=007")
    settings.foreach { case (name, value) => session.conf.set(name, value) }
    try {
      drain(commitFiles(root)).map(_.head) shouldBe Seq("007")
      val parts = Paths.get(root, "day=007").toFile.listFiles.map(_.toPath)
      val (data, checksums) = parts.partition(_.toString.endsWith(".parquet"))
      checksums.foreach(Files.delete)
      Files.write(data.head, Files.readAllBytes(data.head).patch(4, Array.fill[Byte](32)(-1), 32))
      intercept[SparkException](commitFiles(root))
    } finally settings.keys.foreach(session.conf.unset)
  }

  test("cells in Parquet files are verified and recovered into a DataFrame") {
    val path = newPath().toString
    val half = sparse("cells").zipWithIndex.map { case (cell, i) => if (i % 2 == 0) cell else null }
    val claims = Seq(sparse, zero).map(kind => Row(half, kind("commitment").head))
    frame("cells array<string>, commitment string", claims, 1).write.parquet(path)
    val options = KzgOptions.verify(COMMITMENT).emit(KzgColumn.BLOB).fromCells(true)
    def recover() = zk.proofs.kzg(Ckzg.setup(spark), Table.parquet(path), options.build)
    intercept[VerificationException](recover()).getMessage should
      startWith(s"partition 0 of $path, row 1")
    options.markRejects(true)
    drain(recover()).map(_(1)) shouldBe Seq(hex(sparse.blob), null)
  }

  test("a DataFrame goes to a table too, with its bad rows in another") {
    val rows = Seq(Row(1, sparse.blob), Row(2, Array[Byte](9)), Row(3, zero.blob))
    val (out, rejects) = (s"${newPath()} 50%", newPath().toString)
    val options = KzgOptions.emit(CELLS).build
    def blobs(rows: Seq[Row]) = Table.of(frame("id int, blob binary", rows, 1))
    def at(path: String) = Output.parquet(path).withOverwrite(true)
    refusal(zk.proofs.kzg(Ckzg.setup(spark), blobs(rows), at(out), options)) should
      (include("row 1") and include("--rejects"))

    val result = zk.proofs.kzg(Ckzg.setup(spark), blobs(rows), at(out), at(rejects), options)
    (result.stats.rows, result.rejected) shouldBe (2, 1)
    val written = session.read.parquet(out).collect()
    written.map(_.getInt(0)).toSeq shouldBe Seq(1, 3)
    for ((row, sample) <- written.zip(Seq(sparse, zero))) requireSample(row, sample, "cells")
    session.read.parquet(rejects).collect().toSeq shouldBe
      Seq(Row(2, Array[Byte](9), "blob: it has 1 bytes, not 131072"))

    val none = frame("id int, blob binary", rows).where("false")
    zk.proofs.kzg(Ckzg.setup(spark), Table.of(none), at(out), options)
    session.read.parquet(out).columns.toSeq shouldBe Seq("id", "cells")
    session.read.parquet(out).count() shouldBe 0
  }
}
