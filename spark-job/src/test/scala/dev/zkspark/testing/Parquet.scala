package dev.zkspark.testing

import java.nio.file.{Files, Path, Paths}
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.fs.{Path => HadoopPath}
import org.apache.parquet.example.data.Group
import org.apache.parquet.example.data.simple.SimpleGroup
import org.apache.parquet.hadoop.ParquetReader
import org.apache.parquet.hadoop.example.{ExampleParquetWriter, GroupReadSupport}
import org.apache.parquet.io.LocalOutputFile
import org.apache.parquet.io.api.Binary
import org.apache.parquet.schema.{MessageType, MessageTypeParser}
import scala.jdk.CollectionConverters._
import scala.util.Using

/** Writes and reads tables with parquet-java's example classes, and none of our code. */
object Parquet {

  /** Values by column: bytes, a Long, a BigInt (as uint64), a String or null. */
  type Row = Map[String, Any]

  private val hadoop = new Configuration

  def write(folder: Path, files: Seq[Seq[Row]]): Unit = {
    val schema = schemaOf(files.flatten)
    Files.createDirectories(folder)
    for ((rows, number) <- files.zipWithIndex) {
      writeFile(folder.resolve(s"part-$number.parquet"), rows, Some(schema))
    }
  }

  def writeFile(
      file: Path,
      rows: Seq[Row],
      schema: Option[MessageType] = None,
      notes: Map[String, String] = Map.empty
  ): Unit = {
    val columns = schema.getOrElse(schemaOf(rows))
    Files.createDirectories(file.getParent)
    val builder = ExampleParquetWriter
      .builder(new LocalOutputFile(file))
      .withConf(hadoop)
      .withType(columns)
      .withExtraMetaData(notes.asJava)
    Using.resource(builder.build())(writer => rows.foreach(r => writer.write(record(columns, r))))
  }

  /** The rows of a folder's files, in name order. */
  def read(folder: String): Seq[Group] = {
    val files = Paths.get(folder).toFile.listFiles.filterNot(f => "._".contains(f.getName.head))
    files.sorted.toSeq.flatMap { file =>
      val builder = ParquetReader.builder(new GroupReadSupport, new HadoopPath(file.toURI))
      Using.resource(builder.withConf(hadoop).build()) { reader =>
        Iterator.continually(reader.read()).takeWhile(_ != null).toVector
      }
    }
  }

  /** A table without rows gets every column that a test might ask for. */
  private def schemaOf(rows: Seq[Row]): MessageType = {
    val samples =
      if (rows.nonEmpty) rows.flatten.filter(_._2 != null).toMap
      else Map("point" -> Array[Byte](), "scalar" -> Array[Byte](), "index" -> 0L, "key" -> 0L)
    val fields = samples.map {
      case (name, _: Long)   => s"optional int64 $name;"
      case (name, _: BigInt) => s"optional int64 $name (INTEGER(64,false));"
      case (name, _: String) => s"optional binary $name (STRING);"
      case (name, _)         => s"optional binary $name;"
    }
    MessageTypeParser.parseMessageType(fields.mkString("message table {", " ", "}"))
  }

  private def record(schema: MessageType, row: Row): Group = {
    val group = new SimpleGroup(schema)
    row.foreach {
      case (name, value: Long)        => group.add(name, value)
      case (name, value: BigInt)      => group.add(name, value.toLong)
      case (name, value: String)      => group.add(name, value)
      case (name, value: Array[Byte]) => group.add(name, Binary.fromConstantByteArray(value))
      case _                          =>
    }
    group
  }
}
