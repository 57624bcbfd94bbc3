package dev.zkspark.job.kzg

import dev.zkspark.api.{FrameSuite, KzgOptions, KzgSetup, Output, Table}
import org.apache.spark.sql.{DataFrame, Row}

/** For suites that audit rows of hex. A row has a list of values in each column, or null. */
trait Archive extends FrameSuite {
  type Stored = Map[String, Seq[String]]

  protected val Infinity: String = "c0" + "00" * 47

  private val lists = Set("cells", "cell_proofs")

  /** These columns of a sample, as c-kzg computes them. */
  protected def stored(sample: Sample, columns: String*): Stored =
    columns.map(column => column -> sample(column)).toMap

  /** The rows in one partition, with their places as `id`. A column that a row lacks is null. */
  protected def asHex(rows: Seq[Stored]): DataFrame = {
    val columns = rows.flatMap(_.keys).distinct
    val types = columns.map(name => name + (if (lists(name)) " array<string>" else " string"))
    val values = rows.zipWithIndex.map { case (row, id) =>
      Row.fromSeq(
        id +: columns.map(name =>
          row.get(name).map(all => if (lists(name)) all else all.head).orNull
        )
      )
    }
    frame(("id int" +: types).mkString(", "), values, 1)
  }

  protected def asBinary(rows: Seq[Stored]): DataFrame = {
    val text = asHex(rows)
    text.selectExpr(text.columns.toSeq.map {
      case "id"                => "id"
      case name if lists(name) => s"transform($name, each -> unhex(each)) as $name"
      case name                => s"unhex($name) as $name"
    }: _*)
  }

  protected def saved(data: DataFrame): Table = {
    val path = newPath().toString
    data.write.parquet(path)
    Table.parquet(path)
  }

  /** The good rows, and the reason for each bad one by its id. */
  protected def audit(
      input: Table,
      options: KzgOptions.Builder,
      setup: KzgSetup = Ckzg.setup(spark)
  ): (Map[Int, Stored], Map[Int, String]) = {
    val (out, rejects) = (newPath().toString, newPath().toString)
    zk.proofs.kzg(setup, input, Output.parquet(out), Output.parquet(rejects), options.build)
    val reasons = session.read.parquet(rejects).select("id", "reason").collect()
    (read(session.read.parquet(out)), reasons.map(row => row.getInt(0) -> row.getString(1)).toMap)
  }

  protected def read(data: DataFrame): Map[Int, Stored] = {
    def text(value: Any): Seq[String] = value match {
      case bytes: Array[Byte]        => Seq(hex(bytes))
      case list: collection.Seq[Any] => list.toSeq.flatMap(text)
      case other                     => Seq(other.asInstanceOf[String])
    }
    data
      .collect()
      .map { row =>
        val present =
          row.getValuesMap[Any](data.columns.toSeq.filter(_ != "id")).filter(_._2 != null)
        row.getAs[Int]("id") -> present.map { case (name, value) => name -> text(value) }
      }
      .toMap
  }

  /** A failure names the place, rather than print megabytes. */
  protected def requireRows(found: Map[Int, Stored], expected: Map[Int, Stored]): Unit = {
    found.view.mapValues(_.keySet).toMap shouldBe expected.view.mapValues(_.keySet).toMap
    for ((id, row) <- expected; (column, values) <- row) {
      val equal = found(id)(column) == values
      assert(equal, s"in $column of row $id")
    }
  }

  /** The value with its last bit flipped. */
  protected def flipped(value: String): String =
    value.init + Character.forDigit(Character.digit(value.last, 16) ^ 1, 16)

  protected def edit(row: Stored, column: String, place: Int = 0)(
      change: String => String
  ): Stored =
    row + (column -> row(column).updated(place, change(row(column)(place))))
}
