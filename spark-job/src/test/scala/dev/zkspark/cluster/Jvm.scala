package dev.zkspark.cluster

import java.nio.file.{Path, Paths}
import java.util.concurrent.TimeUnit
import org.apache.spark.launcher.JavaModuleOptions
import scala.concurrent.duration.DurationInt
import scala.concurrent.{Await, ExecutionContext, Future, blocking}

/** What it takes to run the tests' classes in other processes. */
object Jvm {

  /** Maven runs a module's tests in that module's folder. */
  val Conf: Path = Paths.get("..", "conf").toRealPath()

  val ClassPath: String = sys.props("java.class.path")

  /** These processes are short-lived, and spend most of their time starting. */
  val QuickStart: Seq[String] = Seq("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xverify:none")

  /** Only a hang should ever use this up. */
  private val Patience = 4.minutes

  def command(options: Seq[String], mainClass: String, args: Seq[String]): Seq[String] =
    Seq(Paths.get(sys.props("java.home"), "bin", "java").toString, "-cp", ClassPath) ++
      QuickStart ++ JavaModuleOptions.defaultModuleOptions.split(' ') ++ options ++
      (mainClass +: args)

  def await[T](answer: => T): T =
    Await.result(Future(blocking(answer))(ExecutionContext.global), Patience)

  /** Ends a process that a test started, and those that it has started in turn. */
  def kill(process: Process): Unit = {
    val children = process.descendants.toList
    process.destroyForcibly().waitFor(Patience.toSeconds, TimeUnit.SECONDS)
    children.forEach(_.destroyForcibly())
  }
}
