package dev.zkspark.cli

import java.nio.file.{Files, Path, Paths}
import scala.jdk.CollectionConverters._
import scala.util.Using

/** A Markdown file of the manual. Its name is its path from the project's root. */
final case class Page(name: String) {
  import Page._

  val file: Path = Project.resolve(name)
  private val text = Files.readString(file)

  /** All but the fenced blocks. */
  val prose: String = Fenced.replaceAllIn(text, "")

  /** The language of each fenced block. */
  def fenced: Seq[String] = Fenced.findAllMatchIn(text).map(_.group(2)).toSeq

  /** The lines of the indented blocks, with continued lines joined. */
  def indented: Seq[String] =
    Indented
      .findAllIn(prose)
      .flatMap(_.replaceAll("\\\\\n *", "").linesIterator)
      .map(_.trim)
      .toSeq

  def links: Seq[String] =
    Link.findAllMatchIn(prose.replaceAll("`[^`\n]*`", "")).map(_.group(1)).toSeq

  /** The page of a link that is written on this one. */
  def follow(path: String): Page =
    if (path.isEmpty) this
    else Page(Project.relativize(file.resolveSibling(path).normalize).toString)

  /** The text under each heading, with its subsections, by the anchor that GitHub gives it. */
  lazy val sections: Map[String, String] = {
    val headings = Heading.findAllMatchIn(prose).toSeq
    headings.reverse.map { heading =>
      val next = headings.find { other =>
        other.start > heading.start && other.group(1).length <= heading.group(1).length
      }
      val anchor = heading.group(2).toLowerCase.replaceAll("[^\\w -]", "").replace(' ', '-')
      anchor -> prose.substring(heading.end, next.fold(prose.length)(_.start))
    }.toMap
  }
}

object Page {

  /** Maven runs a module's tests in that module's folder. */
  val Project: Path = Paths.get("..").toAbsolutePath.normalize

  private val Fenced = "(?ms)^ *(```|~~~)([^\n]*)$.*?^ *\\1$".r
  private val Indented = "(?m)(?:^(?: {4}|\t).*\n)+".r
  private val Heading = "(?m)^(#+) (.*)$".r
  private val Link = "\\]\\(([^)]*)\\)".r

  lazy val all: Seq[Page] = Page("README.md") +:
    Using.resource(Files.walk(Project.resolve("docs"))) { files =>
      val names = files.iterator.asScala.map(Project.relativize(_).toString)
      names.filter(_.endsWith(".md")).toSeq.sorted.map(Page(_))
    }
}
