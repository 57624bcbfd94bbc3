package dev.zkspark.job.prepare

import dev.zkspark.formats.Bn254FilesSuite
import dev.zkspark.table.CurveChoice
import dev.zkspark.api.{InvalidOutputException, Output, PrepareOptions, ZkSpark}
import dev.zkspark.cli.Main
import dev.zkspark.cluster.Jvm
import dev.zkspark.curve.{Curve, Group, Point}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.job.prepare.KnownCeremony.Bytes
import dev.zkspark.job.prepare.KnownCeremony.read
import dev.zkspark.spark.BadInputException
import dev.zkspark.table.RemoteFileSystem
import dev.zkspark.testing.SparkSuite
import java.nio.file.{Files, Path, Paths}
import java.util.{OptionalInt, OptionalLong}
import org.apache.hadoop.fs.FileUtil
import java.util.concurrent.CompletableFuture
import org.apache.spark.TaskContext
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Try

class PrepareSuite extends SparkSuite {
  private val defaults = PrepareOptions.defaults
  private val resume = defaults.withResume(true)
  private val small = new KnownCeremony(3)
  private val bn254 = new KnownCeremony(2, Curve.BN254)

  /** Its largest block is spread over several tasks, if it is over the limit. */
  private val large = new KnownCeremony(6)

  private def file(bytes: Bytes): String = Files.write(newPath(), bytes.toArray).toString

  /** Alone in its folder, so that leftovers show. */
  private def newOut(): Path = Files.createDirectory(newPath()).resolve("out: [1]")

  private def outputAt(out: Path) = Output.at(out.toString)

  private def names(folder: Path): Set[String] =
    Option(folder.toFile.list).toSet.flatMap((found: Array[String]) => found.toSet)

  private def radixFiles(folder: Path) =
    (names(folder) - "_SUCCESS").map(name => name -> read(folder.resolve(name))).toMap

  private def folderOf(out: Path) = Paths.get(s"$out.zkspark-blocks")

  private def blocksOf(out: Path) = names(folderOf(out)).foldLeft(folderOf(out))(_.resolve(_))

  private def receipts(out: Path) = names(blocksOf(out)).filter(_.endsWith(".done"))

  private def damaged(bytes: Bytes, at: Int) = bytes.updated(at, (bytes(at) ^ 1).toByte)

  private def cluster =
    new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())

  /** A job whose tasks take `rows` points at most by themselves. */
  private def limited(out: Path, rows: => Long) = new PrepareJob(
    cluster,
    new PrepareJob.Settings(CurveChoice.OPEN, out.toString, false, false, OptionalInt.empty, false),
    _ => rows
  )

  test("a .ptau gets its Lagrange bases, and nothing else is left") {
    for (ceremony <- Seq(new KnownCeremony(0), small)) {
      val out = newOut()
      val result = zk.ceremonies.preparePtau(file(ceremony.ptau), outputAt(out), defaults)
      assert(read(out) == ceremony.preparedPtau)
      names(out.getParent) shouldBe Set("out: [1]")
      (result.power, result.resumedBlocks, result.warnings.size) shouldBe (ceremony.power, 0, 0)
    }
  }

  test("a challenge and its response give the same phase1radix2m files") {
    for (ceremony <- Seq(small, bn254); input <- Seq(ceremony.challenge, ceremony.response)) {
      val out = newOut()
      zk.ceremonies.preparePowersOfTau(file(input), outputAt(out), defaults)
      assert(radixFiles(out) == ceremony.radixFiles)
    }
  }

  test("blocks too large for a task give the same bytes") {
    val (ptau, folder) = (newOut(), newOut())
    limited(ptau, 32).ptau(file(large.ptau))
    assert(read(ptau) == large.preparedPtau)
    limited(folder, 4).powersOfTau(file(small.response))
    assert(radixFiles(folder) == small.radixFiles)
  }

  test("a cut keeps the ceremony's power, and cannot go above the file's") {
    val (input, ptau, folder, cut) = (file(small.ptau), newOut(), newOut(), new KnownCeremony(1))
    zk.ceremonies.preparePtau(input, outputAt(ptau), defaults.withPower(1)).power shouldBe 1
    assert(read(ptau) == cut.ptauOf(cut.powers ++ cut.bases(), ceremonyPower = 6))
    zk.ceremonies.preparePowersOfTau(file(small.response), outputAt(folder), defaults.withPower(1))
    assert(radixFiles(folder) == cut.radixFiles)
    refusal(zk.ceremonies.preparePtau(input, outputAt(newOut()), defaults.withPower(4))) should
      endWith("its power is 3, so it cannot be cut to 4")
  }

  test("a challenge or response gives a .ptau without contributions") {
    for (
      (input, whole, cut) <- Seq(
        (small.challenge, 3, new KnownCeremony(1)),
        (bn254.response, 2, bn254)
      )
    ) {
      val (out, options) = (newOut(), defaults.withPtauOutput(true).withPower(cut.power))
      zk.ceremonies.preparePowersOfTau(file(input), outputAt(out), options)
      assert(read(out) == cut.ptauOf(cut.powers ++ cut.bases(), whole, Seq.fill(4)(0)))
    }
  }

  test("at the two-adicity, the largest basis interpolates on the roots and on their coset") {
    // Tasks of one row, one of which lacks its later point, and tasks of three rows or fewer.
    for ((ceremony, rows) <- Seq(bn254 -> 2L, small -> 6L)) {
      val out = newOut()
      limited(out, rows).ptau(file(ceremony.ptau), _ => ceremony.power)
      val bases = ceremony.bases(twoAdicity = ceremony.power)
      assert(read(out) == ceremony.ptauOf(ceremony.powers ++ bases))
    }
  }

  test("lists that are not powers of one tau are prepared, with a warning") {
    val (lists, out, said) = (bn254.powers, newOut(), mutable.Buffer.empty[String])
    val input = file(bn254.ptauOf(lists.updated(2, lists(2).reverse)))
    val warnings = ZkSpark
      .builder(spark)
      .messages(said += _)
      .build()
      .ceremonies
      .preparePtau(input, outputAt(out), defaults)
      .warnings
      .asScala
    warnings should have size 1
    warnings.head should (include("not powers of one tau") and include("alpha_tau_g1"))
    said should contain(warnings.head)
    read(out) should have size bn254.preparedPtau.size.toLong
  }

  test("a bad point is named wherever it is, and nothing is left") {
    val out = newOut()
    def lastByteOf(point: Int) = 64 + 96 * point + 95
    for (
      (at, place) <- Seq(
        lastByteOf(2) -> "row 2: .*in tau_g1",
        lastByteOf(14) -> "row 14: .*in tau_g1",
        lastByteOf(15 + 2 * 7 + 1) -> "row 7: .*in tau_g2"
      )
    ) {
      val input = file(damaged(small.challenge, at))
      refusal(zk.ceremonies.preparePowersOfTau(input, outputAt(out), defaults)) should
        (include regex place and include("not on the curve"))
    }
    // The contributions come first in this file, and then beta in G2.
    val beta = file(damaged(small.ptau, 12 + 12 + 81 + 12))
    refusal(zk.ceremonies.preparePtau(beta, outputAt(out), defaults)) should include("in beta_g2")
    val inLargeBlock = file(damaged(small.challenge, lastByteOf(15 + 16 + 7)))
    intercept[BadInputException](limited(out, 4).powersOfTau(inLargeBlock)).getMessage should
      include("row 7: the point is not on the curve (in alpha_tau_g1")
    names(out.getParent) shouldBe empty
  }

  test("infinity is refused by list and row, in blocks of any size") {
    val out = newOut()
    // This file has its sections backwards, so tau_g1 ends 72 bytes before the file.
    val zeroed =
      file(small.ptau.patch(small.ptau.size - 72 - 3 * 96, Seq.fill[Byte](3 * 96)(0), 3 * 96))
    val flagged = file(small.response.patch(64 + 48 * 14, 0xc0.toByte +: Seq.fill[Byte](47)(0), 48))
    for (rows <- Seq(4L, 64L)) {
      def refused(job: PrepareJob => Any) =
        withoutFailedTasks(intercept[BadInputException](job(limited(out, rows))).getMessage)
      refused(_.ptau(zeroed)) should include regex "row 1[234]: the point is infinity.*in tau_g1"
      refused(
        _.powersOfTau(flagged)
      ) should include regex "row 14: the point is infinity.*in tau_g1"
    }
    names(out.getParent) shouldBe empty
  }

  test("a new ceremony, whose tau is 1, rightly gets bases that hold infinity") {
    for (curve <- Curve.values; rows <- Seq(1L, 64L)) {
      def generator(group: Group) = Point.generator(group).toUncompressed.toSeq
      val (g1, g2) = (generator(curve.g1), generator(curve.g2))
      def basis(point: Bytes) = point ++ (0x40.toByte +: Seq.fill[Byte](point.size - 1)(0))
      val challenge = Seq.fill[Byte](64)(0) ++ Seq(g1, g1, g1, g2, g2, g1, g1, g1, g1, g2).flatten
      val out = newOut()
      limited(out, rows).powersOfTau(file(challenge)).warnings shouldBe empty
      val h = basis(g1).drop(g1.size)
      val expected = g1 ++ g1 ++ g2 ++ Seq(g1, g2, g1, g1).flatMap(basis) ++ h
      assert(read(out.resolve("phase1radix2m1")) == expected)
    }
  }

  test("an output is replaced only on request, and never if it is the input") {
    val (input, out) = (file(small.preparedPtau), file(Seq(1)))
    def over(path: String) = Output.at(path).withOverwrite(true)
    assertThrows[InvalidOutputException](zk.ceremonies.preparePtau(input, Output.at(out), resume))
    assertThrows[InvalidOutputException](zk.ceremonies.preparePtau(input, over(input), defaults))
    zk.ceremonies.preparePtau(input, over(out), defaults)
    assert(read(Paths.get(out)) == small.preparedPtau)
  }

  test("an input that changes during the run is refused, but not one that is touched") {
    val (input, out) = (Paths.get(file(small.ptau)), newOut())
    def rewriting(bytes: Bytes) =
      limited(
        out,
        { Files.write(input, bytes.toArray).toFile.setLastModified(bytes(40) & 255L); 64 }
      )
    intercept[BadInputException] {
      rewriting(damaged(small.ptau, 40)).ptau(input.toString)
    }.getMessage should include("changed while")
    names(out.getParent) shouldBe empty

    Files.write(input, small.ptau.toArray)
    rewriting(small.ptau).ptau(input.toString)
    assert(read(out) == small.preparedPtau)
  }

  test("a block that is damaged after it was finished is not joined, and is made anew") {
    val (input, out) = (file(large.ptau), newOut())
    var done = false
    def damageOnce(): Unit = receipts(out).headOption.filter(_ => !done).foreach { receipt =>
      val name = Files.readString(blocksOf(out).resolve(receipt)).takeWhile(_ != ' ')
      val piece = blocksOf(out).resolve(name)
      Files.write(piece, damaged(read(piece), 5).toArray)
      done = true
    }
    // The driver looks at the input as each block finishes.
    spark.hadoopConfiguration.set("fs.remote.impl", classOf[RemoteFileSystem].getName)
    RemoteFileSystem.looking = _ => if (TaskContext.get() == null) damageOnce()
    try {
      intercept[BadInputException](limited(out, 32).ptau(s"remote://$input")).getMessage should
        (include("was damaged") and include("--resume"))
    } finally RemoteFileSystem.looking = _ => ()
    Files.exists(out) shouldBe false

    val result = zk.ceremonies.preparePtau(input, outputAt(out), resume)
    result.resumedBlocks shouldBe result.blocks - 1
    assert(read(out) == large.preparedPtau)
  }

  test("of two runs with one output, exactly one succeeds") {
    val (input, out) = (file(small.ptau), newOut())
    val runs = Seq.fill(2)(
      CompletableFuture.supplyAsync(
        () => Try(zk.ceremonies.preparePtau(input, outputAt(out), resume)),
        new Thread(_).start()
      )
    )
    runs.flatMap(_.join.failed.toOption).map(_.getClass) shouldBe
      Seq(classOf[InvalidOutputException])
    assert(read(out) == small.preparedPtau)
    names(out.getParent) shouldBe Set("out: [1]")
  }

  test("blocks may go through a link to a folder of other files, which all stay") {
    val (scratch, out) = (Files.createDirectory(newPath()), newOut())
    Files.createSymbolicLink(folderOf(out), scratch)
    val inside = Files.write(scratch.resolve("input"), small.ptau.toArray).toString
    intercept[InvalidOutputException] {
      zk.ceremonies.preparePtau(inside, outputAt(out), defaults)
    }.getMessage should include("holds the input")
    zk.ceremonies.preparePtau(file(small.ptau), outputAt(out), defaults)
    assert(read(out) == small.preparedPtau)
    names(scratch) shouldBe Set("input")

    Files.delete(scratch.resolve("input"))
    zk.ceremonies.preparePtau(file(small.ptau), outputAt(out).withOverwrite(true), defaults)
    assert(Files.isSymbolicLink(folderOf(out)))
  }

  test("a run goes on from the intact blocks of a killed driver, if the input is the same") {
    val (input, out) = (file(large.ptau), newOut())
    killAfterBlocks(3, input, out)
    val saved = receipts(out)
    assert(!Files.exists(out))

    intercept[InvalidOutputException](
      zk.ceremonies.preparePtau(input, outputAt(out).withOverwrite(true), defaults)
    ).getMessage should include("withResume()")
    val original = Paths.get(input)
    val modified = Files.getLastModifiedTime(original)
    // Only a byte of the contributions differs: not the length, the time or any point.
    Files.setLastModifiedTime(Files.write(original, damaged(large.ptau, 40).toArray), modified)
    refusal(zk.ceremonies.preparePtau(input, outputAt(out), resume)) should include("has changed")
    receipts(out) shouldBe saved

    // The driver may have died within its last receipt, but these came first.
    val piece = blocksOf(out).resolve(names(blocksOf(out)).find(_.matches("tau_g2-6\\..{36}")).get)
    Files.write(piece, damaged(read(piece), 100).toArray)
    val receipt = blocksOf(out).resolve("tau_g1-7.done")
    Files.write(receipt, read(receipt).dropRight(5).toArray)
    val intact =
      saved.count(name => read(blocksOf(out).resolve(name)).endsWith(Seq('\n'.toByte))) - 1
    intact should be > 0

    val result = zk.ceremonies.preparePtau(file(large.ptau), outputAt(out), resume)
    result.resumedBlocks shouldBe intact
    assert(read(out) == large.preparedPtau)
    names(out.getParent) shouldBe Set("out: [1]")
  }

  test("blocks as the first release saved them are all taken over, by their own input alone") {
    val (folder, ceremony) = (newPath(), new KnownCeremony(1))
    FileUtil.unZip(getClass.getResourceAsStream("/stored/format-1-blocks.zip"), folder.toFile)
    def input(name: String) = folder.resolve(name).toString
    val (ptau, radix) = (folder.resolve("ptau-out"), folder.resolve("challenge-out"))
    // A ceremony of the other curve has blocks of the same names, and must leave these alone.
    refusal(
      zk.ceremonies.preparePtau(file(Bn254FilesSuite.ptau.toSeq), outputAt(ptau), resume)
    ) should
      include("delete them to start again")
    // So must the same inputs under other options.
    for (options <- Seq(resume.withPower(0), resume.withPtauOutput(true))) {
      refusal(zk.ceremonies.preparePowersOfTau(input("challenge"), outputAt(radix), options)) should
        include("for other options")
    }
    val results = Seq(
      zk.ceremonies.preparePtau(input("ptau"), outputAt(ptau), resume),
      zk.ceremonies.preparePowersOfTau(input("challenge"), outputAt(radix), resume)
    )
    results.map(result => (result.blocks, result.resumedBlocks)) shouldBe Seq((10, 10), (10, 10))
    assert(read(ptau) == ceremony.preparedPtau && radixFiles(radix) == ceremony.radixFiles)
  }

  test("saved blocks of a cut, of a conversion and of the highest power are all taken over") {
    val (folder, least) = (newPath(), new KnownCeremony(1, Curve.BN254))
    FileUtil.unZip(getClass.getResourceAsStream("/stored/format-2-blocks.zip"), folder.toFile)
    def resumed(name: String, toPtau: Boolean)(run: PrepareJob => PrepareJob.Result) = {
      val out = folder.resolve(name)
      val settings =
        new PrepareJob.Settings(CurveChoice.OPEN, s"$out", false, true, OptionalInt.of(1), toPtau)
      val result = run(new PrepareJob(cluster, settings))
      result.resumedBlocks shouldBe result.blocks
      out
    }
    // The inputs have power 2. The cut's largest basis is in halves, as at the two-adicity.
    val cut = resumed("cut", toPtau = false)(_.ptau(s"$folder/ptau", _ => 1))
    assert(read(cut) == least.ptauOf(least.powers ++ least.bases(twoAdicity = 1), 5))
    val converted = resumed("converted", toPtau = true)(_.powersOfTau(s"$folder/response"))
    assert(read(converted) == least.ptauOf(least.powers ++ least.bases(), 2, Seq.fill(4)(0)))
    val radix = resumed("radix", toPtau = false)(_.powersOfTau(s"$folder/response"))
    assert(radixFiles(radix) == least.radixFiles)
  }

  /** With one slot, blocks finish in the order of their work, the most first. */
  private def killAfterBlocks(blocks: Int, input: String, out: Path): Unit = {
    val scratch = Files.createDirectory(newPath())
    val command = Jvm.command(
      Seq(s"-Djava.io.tmpdir=$scratch", "-Dspark.master=local[1]", "-Dspark.ui.enabled=false"),
      classOf[Main].getName,
      Seq("prepare", "ptau", input, "--out", out.toString, "--resume", "--device", "cpu")
    )
    val log = scratch.resolve("log")
    val driver =
      new ProcessBuilder(command.asJava)
        .redirectErrorStream(true)
        .redirectOutput(log.toFile)
        .start()
    try {
      while (driver.isAlive && receipts(out).size <= blocks) Thread.sleep(2)
      assert(driver.isAlive, Files.readString(log))
    } finally driver.destroyForcibly().waitFor(): Unit
    // Age the dead driver's claim, rather than wait half a minute for it to run out.
    val claims = names(out.getParent).filter(_.contains("lock-")).map(out.resolveSibling)
    claims should have size 1
    claims.head.toFile.listFiles.foreach(_.setLastModified(0))
  }
}
