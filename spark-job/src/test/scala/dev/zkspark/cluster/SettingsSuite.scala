package dev.zkspark.cluster

import java.nio.file.Files
import java.util.Properties
import org.apache.spark.network.util.JavaUtils.byteStringAsMb
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import scala.jdk.CollectionConverters._
import scala.util.Using

/** What can be said of the files in conf/ without their clusters. */
class SettingsSuite extends AnyFunSuite with Matchers {
  private def settings(manager: String): Map[String, String] = {
    val properties = new Properties
    Using.resource(Files.newBufferedReader(Jvm.Conf.resolve(s"$manager.properties")))(
      properties.load
    )
    properties.asScala.toMap
  }

  test("an executor's cores share exactly its GPU") {
    for (conf <- Seq("standalone", "yarn", "kubernetes").map(settings)) {
      conf("spark.executor.cores").toInt * conf("spark.task.resource.gpu.amount").toDouble shouldBe
        conf("spark.executor.resource.gpu.amount").toDouble
    }
  }

  test("containers have the overhead that the manual asks for") {
    for (conf <- Seq("yarn", "kubernetes").map(settings)) {
      byteStringAsMb(conf("spark.executor.memoryOverhead")) should
        be >= 2048L + 64 * conf("spark.executor.cores").toInt
    }
  }

  test("the image has the discovery script where Kubernetes looks for it") {
    val dockerfile = Files.readAllLines(Jvm.Conf.resolveSibling("Dockerfile")).asScala
    val copied = dockerfile.filter(_.startsWith("COPY ")).map(_.split(' ')).flatMap { words =>
      words.tail.init.map(source => words.last + source.split('/').last)
    }
    copied should contain(settings("kubernetes")("spark.executor.resource.gpu.discoveryScript"))
  }
}
