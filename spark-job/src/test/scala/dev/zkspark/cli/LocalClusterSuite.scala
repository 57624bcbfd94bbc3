package dev.zkspark.cli

import dev.zkspark.api.Group.G1
import dev.zkspark.cluster.{Jvm, NeedsServers}
import dev.zkspark.job.fft.Definition
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import java.nio.file.Files
import scala.collection.mutable
import scala.sys.process.{Process, ProcessLogger}

/** Runs the main class in a JVM of its own, with an executor that is given a made-up GPU. */
@NeedsServers
class LocalClusterSuite extends SparkSuite {
  private val terms = Terms.random(G1, 30)

  /** The exit status, standard output and standard error. */
  private def run(
      args: String,
      gpus: String = "\"GPU-0a\"",
      amount: Int = 1
  ): (Int, String, String) = {
    val home = Files.createDirectories(newPath().resolve("jars")).getParent
    val discovery = home.resolve("discover.sh")
    Files.writeString(discovery, s"#!/bin/sh\necho '{\"name\":\"gpu\",\"addresses\":[$gpus]}'")
    assert(discovery.toFile.setExecutable(true))
    val settings = Seq(
      "master=local-cluster[1,2,1024]",
      "ui.enabled=false",
      s"executor.extraJavaOptions=${Jvm.QuickStart.mkString(" ")}",
      s"executor.extraClassPath=${Jvm.ClassPath}",
      s"worker.resource.gpu.discoveryScript=$discovery",
      s"worker.resource.gpu.amount=$amount",
      s"executor.resource.gpu.amount=$amount",
      "task.resource.gpu.amount=0.5"
    )
    val command =
      Jvm.command(settings.map("-Dspark." + _), classOf[Main].getName, args.split(' ').toSeq)
    val (out, err) = (mutable.Buffer.empty[String], mutable.Buffer.empty[String])
    val status = Process(command, home.toFile, "SPARK_HOME" -> home.toString) !
      ProcessLogger(out += _, err += _)
    (status, out.mkString("\n"), err.mkString("\n"))
  }

  test("an assigned GPU that cannot be used is status 4, and never a CPU run") {
    val (status, out, err) = run(s"msm --group g1 --input ${write(terms.map(_.row))}")
    withClue(err)((status, out) shouldBe (4, ""))
    err should not include "using the CPU"
  }

  test("with two GPUs and a share that would fill only the first, doctor visits both") {
    val (status, _, err) = run("doctor", "\"GPU-0a\", \"GPU-0b\"", amount = 2)
    withClue(err)(status shouldBe 4)
    err should include("setting spark.task.resource.gpu.amount to 1, as 0.5 would leave")
    err should (include(", GPU GPU-0a: ") and include(", GPU GPU-0b: "))
  }

  test("a worker without the GPU that it should offer is status 4") {
    val (status, out, err) = run("demo", gpus = "")
    withClue(err)((status, out) shouldBe (4, ""))
    err should include("a worker cannot find the GPUs")
  }

  test("tiles and keys reach an executor in another JVM") {
    val (fft, values) = (Definition(), Definition.random(16))
    val input = write(Terms.indexed(fft.rows(values)).map(_ + ("key" -> "only")))
    val out = newPath().toString
    val (status, _, err) =
      run(s"fft --input $input --by key --out $out --partitions 3 --verify --device cpu")
    withClue(err)(status shouldBe 0)
    Parquet.read(out).map(fft.written) shouldBe fft.expected(values)
  }

  test("tasks that are scheduled on GPUs share points on their executor") {
    val points = write(terms.map(_.pointRow))
    val scalars = write(Terms.indexed(terms.map(_.scalarRow + ("key" -> "only"))))
    val sums = newPath().toString
    val (status, out, err) = run(
      s"msm --group g1 --points $points --scalars $scalars --by key --out $sums" +
        " --base-groups 3 --device cpu"
    )
    withClue(err)(status shouldBe 0)
    out should (startWith("{") and endWith("}"))
    Parquet.read(sums).map(_.getBinary("point", 0).getBytes.toSeq) shouldBe
      Seq(Terms.sum(G1, terms).toUncompressed.toSeq)
  }
}
