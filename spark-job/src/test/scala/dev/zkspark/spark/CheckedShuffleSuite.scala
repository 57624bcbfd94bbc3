package dev.zkspark.spark

import dev.zkspark.spark.CheckedShuffle.ARRAYS
import dev.zkspark.spark.CheckedShuffle.LONGS
import dev.zkspark.spark.CheckedShuffle.TEXTS
import dev.zkspark.table.{Columns, ScalarEncoding, TableSuite}
import dev.zkspark.testing.Terms
import java.io.{ByteArrayInputStream, ByteArrayOutputStream, IOException}

class CheckedShuffleSuite extends TableSuite {
  private val records = Seq("é" -> Seq[Byte](1, 2, 3), "" -> Seq.empty[Byte], "k" -> Seq[Byte](0))
  private val serializer = new CheckedSerializer(TEXTS, ARRAYS).newInstance

  private def serialized(records: Seq[(String, Seq[Byte])]): Array[Byte] = {
    val bytes = new ByteArrayOutputStream
    val stream = serializer.serializeStream(bytes)
    for ((key, value) <- records) stream.writeKey(key).writeValue(value.toArray)
    stream.close()
    bytes.toByteArray
  }

  private def parsed(bytes: Array[Byte]) =
    serializer.deserializeStream(new ByteArrayInputStream(bytes)).asKeyValueIterator.toVector.map {
      case (key, value) => key -> value.asInstanceOf[Array[Byte]].toSeq
    }

  test("any flipped bit, a record that is cut short, and zeros are all noticed") {
    val bytes = serialized(records)
    parsed(bytes) shouldBe records
    val flipped =
      for (at <- bytes.indices; bit <- 0 until 8)
        yield bytes.updated(at, (bytes(at) ^ 1 << bit).toByte)
    val cut = bytes.indices.diff(records.inits.map(serialized(_).length).toSeq).map(bytes.take)
    for (damaged <- flipped ++ cut :+ new Array[Byte](bytes.length)) {
      intercept[IOException](parsed(damaged)).getMessage should include("damaged")
    }
  }

  test("a sort that spills reads its records back") {
    val numbers = (0L until 10000L).map(_ * 7919 % 10000)
    val pairs = context.parallelize(java.util.Arrays.asList(numbers.map(Long.box): _*), 2)
    val keyed = pairs.mapToPair[java.lang.Long, String](number => (number, number.toString))
    val sorted = CheckedShuffle.of(keyed.sortByKey(true, 1), LONGS, TEXTS)
    assert(sorted.rdd.values.collect().toSeq == numbers.sorted.map(_.toString))
  }

  test("a damaged file in the shuffle to position order gives no wrong row") {
    val rows = Terms.indexed(Seq.tabulate(500)(row => Map("scalar" -> Terms.bytes(row))))
    val columns = Columns.NONE.withScalars("scalar", Terms.Bls, ScalarEncoding.BE, false)
    val scan = open(write(Terms.scattered(rows, 2): _*)).scan(columns.withIndex("index"))
    val slices = scan.inPositionOrder(ranges(0 -> 500))
    noticesDamagedShuffle(read(slices, columns))
  }
}
