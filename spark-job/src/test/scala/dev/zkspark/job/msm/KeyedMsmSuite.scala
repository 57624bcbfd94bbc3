package dev.zkspark.job.msm

import dev.zkspark.api.{Group, MsmOptions, Output, PointCheck, Table}
import dev.zkspark.api.Group.G1
import dev.zkspark.compute.BatchSpec
import dev.zkspark.{curve, table}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.storage.output.StagedOutput
import dev.zkspark.table.NamedScan
import dev.zkspark.testing.{Parquet, SparkSuite, Term, Terms}
import dev.zkspark.testing.Terms.OffCurve
import dev.zkspark.testing.Terms.R
import dev.zkspark.testing.Terms.indexed
import dev.zkspark.testing.Terms.scattered
import java.nio.file.Files
import java.util.{List => JavaList, OptionalLong}
import org.apache.spark.api.java.JavaSparkContext
import scala.concurrent.ExecutionContext.Implicits.global
import scala.concurrent.duration.Duration
import scala.concurrent.{Await, Future}
import scala.util.Using

class KeyedMsmSuite extends SparkSuite {
  private type Problems = Seq[(Any, Seq[Term])]

  private val bases = Terms.random(G1, 40)

  private def options(group: Group = G1) = MsmOptions.builder(group).baseGroups(3)

  private def overBases(length: Int, seed: Int): Seq[Term] =
    bases.zip(Terms.random(G1, length, seed)).map { case (p, s) => p.copy(scalar = s.scalar) }

  private def scalarRows(problems: Problems): Seq[Parquet.Row] = problems.flatMap {
    case (key, terms) => indexed(terms.map(_.scalarRow + ("key" -> key)))
  }

  /** The problems are in the order of their keys. */
  private def expect(out: String, problems: Problems, group: Group = G1) = {
    val sums = problems
      .map(_._2)
      .distinct
      .map(terms => terms -> Terms.sum(group, terms).toUncompressed.toSeq)
      .toMap
    Parquet.read(out).map { row =>
      row.getValueToString(0, 0) -> row.getBinary("point", 0).getBytes.toSeq
    } shouldBe problems.map { case (key, terms) =>
      key.toString -> sums(terms)
    }
  }

  private def own(path: String, how: MsmOptions.Builder = options()): String = {
    val out = newPath().toString
    zk.msmBy("key", Table.parquet(path), Output.parquet(out), how.build())
    out
  }

  private def shared(points: String, scalars: String, how: MsmOptions.Builder = options()) = {
    val out = newPath().toString
    zk.msmBy("key", Table.parquet(points), Table.parquet(scalars), Output.parquet(out), how.build())
    out
  }

  private lazy val plainBases = write(bases.map(_.pointRow).grouped(15).toSeq: _*)
  private lazy val scatteredBases = write(scattered(indexed(bases.map(_.pointRow)), 3): _*)

  for (group <- Group.values; keys <- Seq[Seq[Any]](Seq(-5L, 2L, 10L), Seq("", "10", "2"))) {
    test(s"$group rows with their own points, mixed over files, by keys $keys") {
      val problems = keys.zip(Seq(1, 50, 7).map(rows => Terms.random(group, rows, seed = rows)))
      val rows = problems.flatMap { case (key, terms) => terms.map(_.row + ("key" -> key)) }
      expect(own(write(scattered(rows, 4): _*), options(group)), problems, group)
    }
  }

  test("more keys than one round holds") {
    val problems = (0 to BatchSpec.MAX_KEYS).map(key => key.toLong -> Seq(Term(G1, 1, key % 3)))
    val path = write(problems.map { case (key, terms) => terms.head.row + ("key" -> key) })
    expect(own(path, options().baseGroups(1).check(PointCheck.CURVE)), problems)
  }

  test("no rows give a table with no rows") {
    expect(own(write(Nil)), Nil)
    expect(shared(plainBases, write(Nil)), Nil)
  }

  test("keys share points, whether those are in file order or scattered") {
    val problems = (1 to 5).map(key => key.toLong -> overBases(40, key))
    val scalars = write(scattered(scalarRows(problems), 4): _*)
    for (points <- Seq(plainBases, scatteredBases)) expect(shared(points, scalars), problems)
  }

  test("of shared points and their scalars, only one need have the named index column") {
    val problems = Seq(1L -> overBases(40, 1))
    val (points, scalars) = (indexed(bases.map(_.pointRow)).reverse, scalarRows(problems))
    def renamed(rows: Seq[Parquet.Row]) = rows.map(row => row - "index" + ("at" -> row("index")))
    def at(rows: Seq[Parquet.Row]) = Table.parquet(write(rows)).withIndexColumn("at")
    for ((p, s) <- Seq(points -> renamed(scalars), renamed(points) -> scalars)) {
      val out = newPath().toString
      zk.msmBy("key", at(p), at(s), Output.parquet(out), options().build())
      expect(out, problems)
    }
  }

  test("jobs that run side by side each get their own shared points") {
    val jobs = (1 to 3).map { seed =>
      val problems = Seq(1L -> Terms.random(G1, 40, seed))
      val (points, scalars) = (write(problems.head._2.map(_.pointRow)), write(scalarRows(problems)))
      Future(shared(points, scalars)) -> problems
    }
    for ((job, problems) <- jobs) expect(Await.result(job, Duration.Inf), problems)
  }

  test("keys of several lengths, from a position on") {
    val leading = Terms.random(G1, 2, seed = 7)
    for (lengths <- Seq(Seq(0, 17, 31), Seq(0, 0)); points <- Seq(plainBases, scatteredBases)) {
      val problems = lengths.zipWithIndex.map { case (n, key) => s"k$key" -> overBases(n, key) }
      val scalars = write(scalarRows(problems.map { case (key, all) => key -> (leading ++ all) }))
      expect(shared(points, scalars, options().prefix(true).scalarsFrom(2)), problems)
    }
  }

  test("points that do not fit at once go in passes") {
    val context = new JavaSparkContext(spark)
    val cluster = new Cluster(context, DeviceChoice.AUTO, OptionalLong.empty, _ => ())
    val overrides = new MsmPlan.Overrides(2, 0, 0)
    val settings =
      new MsmSettings(curve.Group.BLS12_381_G1, true, false, new Alignment(true, 0), overrides)
    def source(path: String, columns: table.Columns) =
      new NamedScan(
        path,
        table.scan.ParquetTable.open(context, path).scan(columns),
        columns.index != null
      )
    val point =
      table.Columns.NONE.withPoints("point", curve.Group.BLS12_381_G1, table.PointEncoding.ZCASH)
    val scalar = table.Columns.NONE.withScalars("scalar", Terms.Bls, table.ScalarEncoding.BE, false)
    val problems = Seq(1L -> overBases(40, 1), 2L -> overBases(9, 2))
    val scalars = source(write(scalarRows(problems)), scalar.withKey("key").withIndex("index"))
    for (
      points <- Seq(source(plainBases, point), source(scatteredBases, point.withIndex("index")))
    ) {
      val out = newPath().toString
      Using.resource(StagedOutput.prepareFolder(context, out, false, JavaList.of())) { output =>
        val destination = new table.output.TableDestination(output)
        new KeyedMsmJob(cluster, settings, 15).run(points, scalars, destination).rows shouldBe 49
      }
      expect(out, problems)
    }
  }

  test("bad rows with their own points leave no output") {
    val rows = bases.map(_.row + ("key" -> 1L))
    for (fault <- Seq[(String, Any)]("point" -> OffCurve, "scalar" -> null, "key" -> null)) {
      val input = Table.parquet(write(rows.updated(33, rows(33) + fault)))
      val out = newPath()
      refusal(zk.msmBy("key", input, Output.parquet(out.toString), options().build())) should
        include(s"row 33, column '${fault._1}'")
      assert(!Files.exists(out))
    }
  }

  test("a key's indexes must be 0 to n - 1, each once, and n must fit the points") {
    val rows = scalarRows(Seq(1L -> overBases(40, 1), 2L -> overBases(40, 2)))
    def refuse(scalars: Seq[Parquet.Row]) = refusal(shared(plainBases, write(scalars)))
    def withIndex(row: Int, index: Long) = rows.updated(row, rows(row) + ("index" -> index))
    refuse(withIndex(79, 38)) should include("row 79, column 'index': index 38 is repeated")
    refuse(withIndex(79, 0)) should include regex "row 79.* 0 is repeated for key 2 .*row 40"
    refuse(withIndex(45, 40)) should include("index 5 is missing for key 2")
    refuse(withIndex(45, 1L << 40)) should include("row 45, column 'index'")
    refuse(rows.init) should (include("key 2 has 39 scalars") and include("--prefix"))
    refuse(rows :+ withIndex(0, 40).head) should include("key 1 has 41 scalars")
    refuse(rows.updated(50, rows(50) + ("scalar" -> Terms.bytes(R)))) should
      include("row 50, column 'scalar'")
  }

  test("a bad shared point or index is named where it is stored") {
    val scalars = write(scalarRows(Seq(1L -> overBases(10, 1))))
    val rows = indexed(bases.map(_.pointRow)).reverse
    def refuse(fault: (String, Any)) =
      refusal(shared(write(rows.updated(35, rows(35) + fault)), scalars, options().prefix(true)))
    refuse("point" -> OffCurve) should include("row 35, column 'point'")
    refuse("index" -> 9L) should include("row 35, column 'index': index 9 is repeated")
    refuse("index" -> 40L) should include("row 35, column 'index': index 40 is not below")
    refuse("index" -> 20L) should include("index 4 is missing")
  }
}
