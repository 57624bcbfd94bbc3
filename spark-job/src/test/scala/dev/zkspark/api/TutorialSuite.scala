package dev.zkspark.api

import dev.zkspark.testing.SparkSuite
import java.io.File
import java.nio.file.{Files, Paths}
import javax.tools.ToolProvider
import org.apache.spark.launcher.JavaModuleOptions
import scala.collection.mutable
import scala.sys.process.{Process, ProcessLogger}

/** Compiles the program in docs/dataframes.md, and runs it in a JVM of its own. */
class TutorialSuite extends SparkSuite {
  private def block(language: String): String = {
    val page = Files.readString(Paths.get("../docs/dataframes.md"))
    s"(?s)```$language\n(.*?)```".r.findFirstMatchIn(page).get.group(1)
  }

  test("the tutorial prints what its page says") {
    val folder = Files.createDirectories(newPath())
    val source = Files.writeString(folder.resolve("Commit.java"), block("java"))
    val classPath = sys.props("java.class.path") + File.pathSeparator + folder
    ToolProvider.getSystemJavaCompiler
      .run(null, null, null, "-proc:none", "-cp", classPath, source.toString) shouldBe 0

    val command = Seq(Paths.get(sys.props("java.home"), "bin", "java").toString) ++
      JavaModuleOptions.defaultModuleOptions.split(' ') ++
      Seq("-XX:TieredStopAtLevel=1", "-Dspark.master=local[2]", "-Dspark.ui.enabled=false") ++
      Seq("-cp", classPath, "Commit")
    val (out, err) = (mutable.Buffer.empty[String], mutable.Buffer.empty[String])
    val status = Process(command, folder.toFile) ! ProcessLogger(out += _, err += _)
    withClue(err.mkString("\n"))(status shouldBe 0)
    out.mkString("\n").trim shouldBe block("text").trim
  }
}
