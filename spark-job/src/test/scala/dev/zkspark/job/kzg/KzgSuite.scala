package dev.zkspark.job.kzg

import dev.zkspark.api.{KzgColumn, KzgOptions, Output, Table}
import dev.zkspark.api.KzgColumn._
import dev.zkspark.job.kzg.Ckzg.constant
import dev.zkspark.job.kzg.Ckzg.random
import dev.zkspark.job.kzg.Ckzg.samples
import dev.zkspark.job.kzg.Ckzg.sparse
import dev.zkspark.job.kzg.Ckzg.zero
import dev.zkspark.testing.Parquet
import org.apache.spark.sql.SparkSession

class KzgSuite extends BlobSuite {
  private lazy val session = SparkSession.builder().master(spark.master).getOrCreate()

  test("every column equals c-kzg's, for blobs of all kinds that share batches") {
    val mixed = samples :+ random
    val rows = rowsOf(mixed)
    val out = prove(write(rows.take(1), rows.drop(1)), emit(KzgColumn.values.toSeq: _*))
    requireSamples(out, mixed, Ckzg.Columns :+ "z": _*)
    Parquet.read(out).map(_.getLong("slot", 0)) shouldBe mixed.indices
  }

  test("a task's later batches, and its last short one, owe nothing to the earlier ones") {
    val many = Seq.tabulate(19)(row => samples(row % samples.size))
    val out = prove(write(rowsOf(many)), emit(VERSIONED_HASH, PROOF, CELLS))
    requireSamples(out, many, "versioned_hash", "proof", "y", "cells")
  }

  test("a column does not depend on others being asked for, and only it is added") {
    val input = write(rowsOf(Seq(sparse)))
    for (column <- KzgColumn.values.filter(_ != CELL_PROOFS)) {
      val added = column.name.toLowerCase +: Option.when(column == PROOF)("y").toSeq
      val out = prove(input, emit(column))
      names(Parquet.read(out).head) shouldBe Seq("slot", "z") ++ added
      requireSamples(out, Seq(sparse), added: _*)
    }
  }

  test("blobs may be hex in any style, under any name, and z a number") {
    val styles = Seq[String => String](identity, "0x" + _, "0X" + _.toUpperCase + "\r\n")
    val texts = styles.map(_(hex(sparse.blob)))
    val options = KzgOptions.emit(BLOB, PROOF).blobColumn("data").build
    for (values <- Seq(texts, texts.map(_.getBytes))) {
      val out = prove(write(values.map(value => Map("Data" -> value, "Z" -> 1L))), options)
      requireSamples(out, values.map(_ => sparse), "blob", "proof", "y")
    }
  }

  test("other columns pass through as Spark wrote them, and Spark reads the arrays") {
    val others = Seq(
      "id",
      "if(id = 1, null, concat('näme', id)) as name",
      "id % 2 = 0 as even",
      "cast(id as decimal(30, 4)) / 3 as price",
      "timestamp_seconds(id * 1000) as seen",
      "array(array(id, null), null, array()) as nested",
      // Alike neighbours in a list are held together, up to a limit.
      "transform(sequence(0, 9000), i -> if(i < 8500, i + id, null)) as numbers",
      "transform(sequence(0, 9000), i -> (i + id) % 3 = 0) as flags",
      "array('a', 'b', 'c', '', '', null, null, 'de', repeat('f', 2000), 'gh', 'ij') as words",
      "if(id = 2, null, map('k', named_struct('a', id / 2))) as tags",
      "concat('day', id div 3) as day"
    )
    val blob = s"unhex(repeat('${hex(constant.blob.take(32))}', 4096)) as blob"
    val rows = session.range(0, 5, 1, 1).selectExpr(others :+ blob: _*)
    for ((codec, version) <- Seq("snappy" -> "v1", "zstd" -> "v2")) {
      val input = newPath().toString
      rows.write
        .option("compression", codec)
        .option("parquet.writer.version", version)
        .partitionBy("day")
        .parquet(input)
      val out = session.read.parquet(prove(input, emit(CELLS))).orderBy("id")
      out.drop("cells").collect() shouldBe rows.drop("blob").collect()
      val last = out.select("cells").collect().map(_.getSeq[Array[Byte]](0).map(hex)).last
      assert(last == constant("cells"))
    }
  }

  test("a table without rows gives one with all its columns") {
    val input = newPath().toString
    session.sql("select 1 as slot, X'00' as blob").limit(0).write.parquet(input)
    val out = session.read.parquet(prove(input, emit(COMMITMENT, CELLS)))
    out.columns shouldBe Array("slot", "commitment", "cells")
    out.count() shouldBe 0
  }

  test("a closed setup is refused") {
    val closed = zk.proofs.setup(Ckzg.file.toString)
    closed.close()
    val (input, out) = (Table.parquet(write(rowsOf(Seq(zero)))), Output.parquet(newPath().toString))
    intercept[IllegalStateException] {
      zk.proofs.kzg(closed, input, out, emit(COMMITMENT))
    }.getMessage should include("closed")
  }
}
