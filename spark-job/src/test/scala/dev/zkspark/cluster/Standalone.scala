package dev.zkspark.cluster

import java.nio.file.{Files, Path, Paths}
import org.apache.commons.io.FileUtils
import scala.collection.mutable
import scala.jdk.CollectionConverters._

/**
 * Spark's own master and two workers of two cores, on loopback, which all suites share. The workers
 * have the project's settings, and both discover one made-up GPU. Logs are in target/standalone.
 */
private[cluster] object Standalone {

  /** Two names, since Spark starts a speculative copy only on another host. */
  val Hosts: Seq[String] = Seq("127.0.0.1", "127.0.0.2")

  val Gpu = "GPU-0a"
  val Settings: String = Jvm.Conf.resolve("standalone.properties").toString

  private val home = Paths.get("target", "standalone").toAbsolutePath
  private val PollMillis = 50
  private val daemons = mutable.Buffer.empty[Process]
  private val Announcement = "Starting Spark master at (spark://\\S+)\\s".r

  /** The master's address. The cluster starts at the first call, and ends with this JVM. */
  lazy val url: String = {
    FileUtils.deleteDirectory(home.toFile)
    Files.createDirectories(home.resolve("jars"))
    val mock = Files.writeString(home.resolve("nvidia-smi"), s"#!/bin/sh\necho $Gpu")
    assert(mock.toFile.setExecutable(true))

    val master = start("master.Master", Hosts.head)
    val address = Jvm.await(announced(master, log("master.Master", Hosts.head)))
    for (host <- Hosts) {
      val offer = Seq("--cores", "2", "--memory", "2g", "--work-dir", home.resolve(host).toString)
      start("worker.Worker", host, offer :+ address)
    }
    address
  }

  /** Waits for the workers to end the executors of an application that is gone. */
  def awaitIdle(): Unit =
    Jvm.await(while (daemons.exists(_.children.count > 0)) Thread.sleep(PollMillis))

  private def announced(master: Process, log: Path): String =
    Iterator
      .continually {
        assert(master.isAlive, Files.readString(log))
        Thread.sleep(PollMillis)
        Announcement.findFirstMatchIn(Files.readString(log))
      }
      .flatten
      .next()
      .group(1)

  private def log(daemon: String, host: String) = home.resolve(s"$daemon-$host.log")

  private def start(daemon: String, host: String, args: Seq[String] = Nil): Process = {
    val options = Seq(
      "-Xmx256m",
      s"-Djava.io.tmpdir=$home",
      "-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties",
      "-Dspark.master.rest.enabled=false",
      s"-Dspark.worker.resource.gpu.discoveryScript=${Jvm.Conf.resolve("discover-gpus.sh")}"
    )
    val common =
      Seq("--host", host, "--port", "0", "--webui-port", "0", "--properties-file", Settings)
    val builder =
      new ProcessBuilder(
        Jvm.command(options, s"org.apache.spark.deploy.$daemon", common ++ args).asJava
      )
    builder.environment.remove("CUDA_VISIBLE_DEVICES")
    builder.environment.put("PATH", s"$home:${sys.env("PATH")}")
    builder.environment.put("SPARK_HOME", home.toString)
    builder.environment.put("SPARK_LOCAL_IP", host)
    val process = builder.redirectErrorStream(true).redirectOutput(log(daemon, host).toFile).start()
    sys.addShutdownHook(Jvm.kill(process))
    daemons += process
    process
  }
}
