package dev.zkspark.table

import dev.zkspark.curve.Group
import dev.zkspark.spark.{BadInput, BadInputException, Origin}
import java.nio.file.{Files, Path}
import java.util.Collections.singletonList
import org.apache.spark.ShuffleDependency
import org.apache.spark.rdd.RDD
import scala.jdk.CollectionConverters._
import scala.util.Random

class PositionOrderSuite extends TableSuite {
  private val scalars = Reading.SCALARS
  private val indexed = scalars.withIndex("index")

  /** Over two tiles, and enough for two sending tasks. */
  private val Large = 140000

  /** A table whose files hold these indexes, each row with the scalar 3 times its index. */
  private def table(files: Seq[Int]*): Path = tableWith(index => Long.box(3L * index), files)

  private def tableWith(scalar: Int => java.lang.Long, files: Seq[Seq[Int]]): Path = {
    val path = newPath()
    for ((indexes, number) <- files.zipWithIndex) {
      ParquetFixture.write(
        path.resolve(s"part-$number"),
        "required int32 index; optional int64 scalar;",
        indexes.asJava,
        indexes.map(scalar).asJava
      )
    }
    path
  }

  private def expected(bounds: Seq[(Int, Int)]): Seq[Seq[String]] =
    bounds.map { case (start, end) => (start until end).map(i => f"BIG_ENDIAN:${3 * i}%064x") }

  private def shuffles(rdd: RDD[_]): Boolean =
    rdd.dependencies.exists(d => d.isInstanceOf[ShuffleDependency[_, _, _]] || shuffles(d.rdd))

  private def check(path: Any, columns: Columns, shuffled: Boolean, bounds: (Int, Int)*): Unit = {
    val slices = open(path).scan(columns).inPositionOrder(ranges(bounds: _*))
    shuffles(slices.rdd) shouldBe shuffled
    assert(read(slices, scalars) == expected(bounds))
  }

  private def positionProblem(path: Path, columns: Columns = indexed): BadInput = problem {
    val input = open(path)
    read(input.scan(columns).inPositionOrder(ranges(0 -> input.rows.toInt)), scalars)
  }

  test("without an index, files follow their names' counters") {
    check(table((0 until 12).map(Seq(_)): _*), scalars, shuffled = false, 0 -> 12, 9 -> 11)
  }

  test("names that give no order matter only to position order") {
    val path = table(0 until 2, 2 until 4)
    Files.move(path.resolve("part-1"), path.resolve("rest-1"))
    positionProblem(path, scalars).cause should include("'part-0' and 'rest-1'")
    read(open(path).scan(scalars).inStorageOrder(ranges(0 -> 4)), scalars).head should have size 4
    check(path, indexed, shuffled = false, 0 -> 4)
  }

  test("files in any order are read in place") {
    val path = table(70000 until Large, Nil, (50 until 70000) ++ (0 until 20), 20 until 50)
    check(path, indexed, shuffled = false, 0 -> 100, 69990 -> 70010, 5 -> 5, 0 -> 100)
    check(remote(path), indexed, shuffled = false, 10 -> 60)
  }

  test("an empty table has empty slices") {
    check(table(Nil), indexed, shuffled = false, 0 -> 0)
  }

  test("scattered rows are shuffled, and keep their origins") {
    val files = new Random(1).shuffle((0 until Large).toVector).grouped(50000).toSeq
    val path = table(files: _*)
    check(path, indexed, shuffled = true, 0 -> 65536, 65530 -> 131080, 7 -> 7, 139990 -> Large)
    val slices = open(path).scan(indexed).inPositionOrder(ranges(files(1)(123) -> Large))
    TableSuite.eachSlice(slices)(TableSuite.origin(Role.SCALAR, 0)) shouldBe
      Seq(new Origin(path.resolve("part-1").toString, 123, "scalar"))
  }

  test("shuffled points keep their layouts and their scalars") {
    val random = new java.util.Random(2)
    val points = Vector.tabulate(99)(i => Reading.bytes(random, if (i % 3 == 0) 48 else 96))
    val stored = (0 until 99).reverse
    val file = ParquetFixture.write(
      newPath(),
      "required int32 index; required binary point; required int32 scalar;",
      stored.asJava,
      stored.map(points).asJava,
      stored.asJava
    )
    val columns = scalars.withPoints("point", Group.BLS12_381_G1, PointEncoding.ZCASH)
    val slices = open(file).scan(columns.withIndex("index")).inPositionOrder(ranges(0 -> 99))
    read(slices, columns).head shouldBe Reading.all(file, columns).asScala.reverse
  }

  test("the first repeated index is blamed, with the row that it repeats") {
    val path = table(0 until 70000, (70000 until Large).updated(9, 69999).updated(60000, 1))
    val found = positionProblem(path)
    (found.file, found.row) shouldBe (path.resolve("part-1").toString -> 9)
    found.cause shouldBe s"index 69999 is repeated from row 69999 of ${path.resolve("part-0")}"
  }

  test("the first index out of range is blamed") {
    val path = table((0 until 70000).updated(69000, Large), (70000 until Large).updated(0, 1 << 30))
    val found = positionProblem(path)
    (found.file, found.row) shouldBe (path.resolve("part-0").toString -> 69000)
    positionProblem(table(1 to 5)).cause should include("index 5 is out of range")
  }

  test("a null met on the way into a shuffle fails no task") {
    val path = tableWith(index => if (index == 7) null else 1L, Seq((0 until 50).reverse))
    positionProblem(path) shouldBe
      new BadInput(path.resolve("part-0").toString, 42L, "scalar", "the value is null", null)
  }

  test("a path without data is bad input") {
    problem(open(newPath())).cause should include("no such file")
    val folder = Files.createDirectory(newPath())
    Files.createFile(folder.resolve("_SUCCESS"))
    problem(open(folder)).cause should include("no data file")
    problem(open(s"$folder/[0")).cause should include("glob")
    spark.hadoopConfiguration.set("fs.absent.impl", "no.such.FileSystem")
    problem(open(s"absent://$folder")).cause should include("--packages")
  }

  test("a broken link among the files is not passed over") {
    val path = table(0 until 2)
    Files.createSymbolicLink(path.resolve("part-1"), newPath())
    intercept[BadInputException](open(path)).getMessage should include("part-1: it is missing")
  }

  test("keys of different integer types are widened, but never mixed with text") {
    val path = newPath()
    def keys = open(path).scan(Columns.NONE.withKey("k")).keyColumn
    ParquetFixture.write(path.resolve("0"), "required int32 K (UINT_16);", singletonList(1))
    keys shouldBe new KeyColumn("K", 16, false)
    ParquetFixture.write(path.resolve("1"), "required int32 k;", singletonList(-1))
    keys shouldBe new KeyColumn("K", 64, true)
    ParquetFixture.write(path.resolve("2"), "required binary k (STRING);", singletonList("1"))
    problem(keys).file shouldBe path.resolve("2").toString
  }
}
