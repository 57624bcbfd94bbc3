package dev.zkspark.table.scan

import dev.zkspark.testing.Terms
import dev.zkspark.table.{Columns, RowRange, ScalarEncoding}
import dev.zkspark.table.stored.StoredRows
import dev.zkspark.testing.SparkSuite
import java.util.function.Function
import java.util.{List => JavaList}
import org.apache.spark.api.java.JavaSparkContext

class IndexOrderSuite extends SparkSuite {
  private val (tasks, rowsEach) = (64, 32)

  /**
   * Whether rows that lie in descending stretches are shuffled, given a row group for each task.
   */
  private def isShuffled(stretch: Int): Boolean = {
    val indexes = (0L until tasks.toLong * rowsEach).grouped(stretch).toSeq.reverse.flatten
    val path = write(indexes.map(index => Map("index" -> index, "scalar" -> 1L)))
    val table = ParquetTable.open(new JavaSparkContext(spark), path)
    val wanted =
      Columns.NONE.withIndex("index").withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    val stored = new StoredRows(table.storage, table.significantFiles, wanted)
    val files = new ParquetRows(new JavaSparkContext(spark), stored, tasks)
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
}
