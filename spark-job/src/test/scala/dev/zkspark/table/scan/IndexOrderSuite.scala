package dev.zkspark.table.scan

import dev.zkspark.compute.{EncodedColumn, ScalarLayout}
import dev.zkspark.spark.BadInputException
import dev.zkspark.testing.Terms
import dev.zkspark.table.{Columns, RowRange, ScalarEncoding}
import dev.zkspark.table.stored.StoredRows
import dev.zkspark.testing.SparkSuite
import java.util.function.Function
import java.util.{List => JavaList}
import org.apache.spark.{Bookkeeping, SparkException}
import org.apache.spark.api.java.JavaSparkContext
import scala.util.Random

class IndexOrderSuite extends SparkSuite {
  private val (tasks, rowsEach) = (64, 32)

  private def rowsWith(indexes: Seq[Long]): ParquetRows = {
    val path = write(indexes.map(index => Map("index" -> index, "scalar" -> 1L)))
    val table = ParquetTable.open(new JavaSparkContext(spark), path)
    val wanted =
      Columns.NONE.withIndex("index").withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    val stored = new StoredRows(table.storage, table.significantFiles, wanted)
    new ParquetRows(new JavaSparkContext(spark), stored, tasks)
  }

  /**
   * Whether rows that lie in descending stretches are shuffled, given a row group for each task.
   */
  private def isShuffled(stretch: Int): Boolean = {
    val indexes = (0L until tasks.toLong * rowsEach).grouped(stretch).toSeq.reverse.flatten
    val files = rowsWith(indexes)
    val rows = new Rows {
      override def taskRanges = new RowRange(0, count).split(tasks)
      override def spark = files.spark
      override def columns = files.columns
      override def count = files.count
      override def groups = files.groups
      override def slices(ranges: JavaList[RowRange], in: Function[RowRange, JavaList[RowRange]]) =
        files.slices(ranges, in)
      override def indexOrigin(row: Long) = files.indexOrigin(row)
      override def locator = files.locator
    }
    IndexOrder.survey(rows).slices(rows.taskRanges).toDebugString().contains("ShuffledRDD")
  }

  test("the stretches that the driver keeps do not grow with tasks times row groups") {
    assert(!isShuffled(rowsEach))
    assert(isShuffled(1))
  }

  test("only indexes that are no permutation take a shuffle to check") {
    val shuffles = Bookkeeping.shuffles()
    IndexOrder.survey(rowsWith(new Random(1).shuffle((0L until 500L).toVector)))
    Bookkeeping.shuffles().diff(shuffles) shouldBe empty
    // The first has the sum of 0..7, and the second its exclusive or as well.
    for (indexes <- Seq(Seq(7L, 6, 5, 4, 2, 2, 2, 0), Seq(7L, 7, 5, 4, 3, 2, 0, 0))) {
      intercept[BadInputException](IndexOrder.survey(rowsWith(indexes))).getMessage should
        include("is repeated")
    }
  }

  test("the shuffle itself refuses a repeated position") {
    val slices = ShuffledSlice.shuffle(rowsWith(Seq(2, 0, 2)), JavaList.of(new RowRange(0, 3)))
    intercept[SparkException] {
      slices.rdd.foreach(_.open().readScalars(EncodedColumn.onHeap[ScalarLayout](3, 32), 3))
    }.getMessage should include("changed since its indexes were checked")
  }
}
