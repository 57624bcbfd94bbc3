package dev.zkspark.cli

import dev.zkspark.api.Group.G1
import dev.zkspark.cli.Page.Project
import dev.zkspark.testing.Terms
import java.io.{PrintWriter, StringWriter}
import java.nio.file.Files
import java.util.HexFormat
import org.apache.commons.io.FileUtils
import org.scalatest.BeforeAndAfterAll
import org.scalatest.funsuite.AnyFunSuite
import org.scalatest.matchers.should.Matchers
import picocli.CommandLine
import scala.jdk.CollectionConverters._
import scala.sys.process.{Process, ProcessLogger}

/**
 * Holds the README and docs to the product. A fenced block is an example that something runs. An
 * indented one cannot be run as it stands, and is parsed here.
 */
class ManualSuite extends AnyFunSuite with Matchers with BeforeAndAfterAll {
  private val Tutorials = ".ci/tutorials.sh"
  private val PythonTest = "spark-job/src/test/python/test_manual.py"
  private val Suites = "spark-job/src/test/scala/dev/zkspark"

  /** A page, the languages of fenced blocks on it, and what runs those. */
  private val runners = Seq(
    ("README.md", "sh text", Tutorials),
    ("README.md", "python", PythonTest),
    ("docs/tutorials/table.md", "sh text", Tutorials),
    ("docs/tutorials/proof.md", "sh text", Tutorials),
    ("docs/tutorials/ceremony.md", "sh text", Tutorials),
    ("docs/tutorials/archive.md", "sh text", Tutorials),
    ("docs/dataframes.md", "java sh text", Tutorials),
    ("docs/install.md", "sh python", ".ci/install.sh"),
    ("docs/python.md", "python text", PythonTest),
    ("docs/api.md", "java scala xml text", s"$Suites/api/ApiPageSuite.scala"),
    ("docs/formats.md", "sh", s"$Suites/cli/FormatCommandsSuite.scala"),
    ("docs/kzg.md", "sh", s"$Suites/cli/ProofCommandsSuite.scala")
  )

  /** The pages whose indented blocks may start other programs than zkspark. */
  private val withOtherPrograms = Set("README.md", "docs/benchmarks.md", "docs/development.md")

  /** What stands for a synopsis's placeholder, alone or after its option. Any other becomes 4. */
  private val samples = Map(
    "FORMAT" -> "ptau",
    "E" -> "10",
    "L" -> "2",
    "HEX" -> ("0x" + HexFormat.of.formatHex(Terms.point(G1, 1).toCompressed)),
    "--emit LIST" -> "commitment",
    "--verify LIST" -> "blob_proof",
    "--scalars LIST" -> "equal",
    "--points LIST" -> "equal"
  )

  private val Placeholder = "\\b[A-Z][A-Z_]*\\b(?!=)".r
  private val Flag = "--[a-z][a-z0-9-]*".r
  private val Submit = "(?:\\w+=\\S* )*\\./submit\\.sh .*".r
  private val Usage = "./submit.sh [spark-submit options] COMMAND [options]"

  private val root = new CommandLine(classOf[Main])
  private val index = Page("docs/commands.md")

  /** A Spark whose spark-submit prints its arguments. */
  private lazy val mockSpark = {
    val home = Files.createTempDirectory("zkspark-manual")
    val script = Files.createDirectory(home.resolve("bin")).resolve("spark-submit")
    Files.writeString(script, "#!/bin/sh\nprintf '%s\\n' \"$@\"\n").toFile.setExecutable(true)
    home
  }

  override def afterAll(): Unit = FileUtils.deleteDirectory(mockSpark.toFile)

  /** Fails with every fault that `check` finds, on any page. */
  private def onEveryPage(check: Page => Iterable[String]): Unit =
    requireNone(Page.all.flatMap(page => check(page).map(fault => s"${page.name}: $fault")))

  private def requireNone(faults: Iterable[String]): Unit =
    if (faults.nonEmpty) fail(faults.mkString("\n", "\n", ""))

  /** The commands that run a job, by their names. */
  private def commands(parent: CommandLine = root): Map[String, CommandLine] =
    if (parent.getSubcommands.isEmpty) {
      Map(parent.getCommandSpec.qualifiedName.stripPrefix("zkspark ") -> parent)
    } else parent.getSubcommands.values.asScala.flatMap(commands).toMap

  private def isSynopsis(line: String) = root.getSubcommands.containsKey(line.takeWhile(_ != ' '))

  /**
   * Why these words are wrong usage, if they are. Only a command that is used rightly asks for
   * Spark.
   */
  private def refusal(words: Seq[String]): Option[String] = {
    var asked = false
    val printed = new StringWriter
    val writer = new PrintWriter(printed)
    Main.run(words.toArray, () => { asked = true; sys.error("no job is run") }, writer, writer)
    Option.unless(asked)(s"${words.mkString(" ")}: ${printed.toString.trim}")
  }

  /** The commands that a synopsis stands for: with none and all of its options, in each choice. */
  private def instances(synopsis: String): Seq[Seq[String]] =
    Seq(synopsis.replaceAll(" \\[.*?]", ""), synopsis.replaceAll("[\\[\\]]", "")).flatMap { line =>
      line.split(" ").foldLeft(Seq(Seq.empty[String])) { (starts, word) =>
        for (start <- starts; choice <- word.split('|').toSeq) yield {
          val sample = samples.get(s"${start.lastOption.mkString} $word").orElse(samples.get(word))
          start :+ (if (Placeholder.matches(word)) sample.getOrElse("4") else choice)
        }
      }
    }

  /** What bash prints, or else its errors. */
  private def bash(arguments: String*): Either[String, Seq[String]] = {
    val (out, err) = (Seq.newBuilder[String], Seq.newBuilder[String])
    val environment = Seq(
      "SPARK_HOME" -> mockSpark.toString,
      "HADOOP_CONF_DIR" -> mockSpark.toString,
      "ZKSPARK_JAR" -> "local:///zkspark.jar",
      "ZKSPARK_CACHE" -> ""
    )
    val process = Process("bash" +: arguments, Project.toFile, environment: _*)
    val status = process ! ProcessLogger(out += _, err += _)
    Either.cond(status == 0, out.result(), s"${arguments.last}: ${err.result().mkString(" ")}")
  }

  private def submitFault(line: String): Option[String] =
    if (Placeholder.findFirstIn(line).isEmpty && !line.matches(".* (bench|--master) .*")) {
      Some(s"$line: it needs no GPU, cluster or value of the reader's, so fence it and run it")
    } else {
      val words = bash("-c", line).map(_.dropWhile(!_.endsWith("/zkspark.jar")).drop(1))
      words.fold(Some(_), refusal)
    }

  private def missingClasses(line: String): Seq[String] =
    "dev\\.zkspark\\.[a-z.]+[A-Z]\\w+".r.findAllIn(line).toSeq.filterNot { name =>
      val sources =
        for (module <- Seq("gpu-kernels", "spark-job"); set <- Seq("main", "test"))
          yield Project.resolve(s"$module/src/$set/java/${name.replace('.', '/')}.java")
      sources.exists(Files.exists(_))
    }

  test("every relative link leads to a file, and every anchor to a heading") {
    onEveryPage { page =>
      page.links.filterNot(_.matches("https?://.*")).filterNot { link =>
        val (path, anchor) = link.span(_ != '#')
        Files.exists(page.file.resolveSibling(path)) &&
        (anchor.isEmpty || page.follow(path).sections.contains(anchor.tail))
      }
    }
  }

  test("the index leads to every page") {
    val contents = Page("docs/README.md")
    val listed = contents.links.map(link => "docs/" + link.takeWhile(_ != '#'))
    requireNone(Page.all.map(_.name).diff(listed ++ Seq("README.md", contents.name)))
  }

  test("every fenced block is in a language that something runs on its page") {
    onEveryPage { page =>
      val run = runners.flatMap {
        case (page.name, languages, runner)
            if Files.readString(Project.resolve(runner)).contains(page.name) =>
          languages.split(" ").toSeq
        case _ => Nil
      }
      page.fenced.filterNot(run.contains).map(language => s"nothing runs ```$language")
    }
  }

  test("every indented line is a command that its program accepts") {
    onEveryPage { page =>
      page.indented.flatMap {
        case Usage                    => refusal(Seq("--help")).filterNot(_.contains(Usage))
        case line if isSynopsis(line) => instances(line).distinct.flatMap(refusal)
        case line @ Submit()          => submitFault(line)
        case line if withOtherPrograms(page.name) =>
          bash("-n", "-c", line).left.toSeq ++ missingClasses(line).map(_ + " does not exist")
        case line => Seq(s"nothing checks $line")
      }
    }
  }

  /** Each command of the list, with the text that it leads to. */
  private lazy val listed: Map[String, (Page, String)] =
    index
      .sections("all-commands")
      .linesIterator
      .collect { case s"| [`$name`]($path#$anchor) |$_" =>
        name -> (index.follow(path), index.follow(path).sections(anchor))
      }
      .toMap

  test("the list has every command, and only the page that it leads to has its synopsis") {
    listed.keySet shouldBe commands().keySet
    requireNone(listed.collect {
      case (name, (home, _))
          if Page.all.filter(_.indented.exists(line => s"$line ".startsWith(s"$name "))) !=
            Seq(home) =>
        name
    })
  }

  test("a command's section has all of its options, and its tables have no others") {
    def inTables(text: String) = text.linesIterator.flatMap {
      case s"| `--$cell | $_" => Flag.findAllIn("--" + cell)
      case _                  => Nil
    }.toSet
    val shared = inTables(index.sections("shared-options")) ++ Set("--help", "--version")
    val ofBenchmarks = inTables(Page("docs/benchmarks.md").prose.split("\n## ").head)
    requireNone(commands().flatMap { case (name, command) =>
      val real = command.getCommandSpec.options.asScala.map(_.longestName).toSet
      val text = listed(name)._2
      val elsewhere = if (name.startsWith("bench ")) shared ++ ofBenchmarks else shared
      (real -- elsewhere -- Flag.findAllIn(text)).map(option => s"$name: $option is missing") ++
        (inTables(text) -- real).map(option => s"$name has no $option")
    })
  }
}
