package dev.zkspark.job.ceremony

import dev.zkspark.api.{Ceremonies, ContributeOptions, Output, PrepareOptions}
import dev.zkspark.api.{Curve, VerificationException, VerifyCeremonyOptions}
import dev.zkspark.curve.Group
import dev.zkspark.formats.FormatSuite
import java.nio.file.{Files, Path}
import org.apache.commons.codec.digest.DigestUtils

/** A small ceremony on BN254, and what the suites of this package do with its files. */
abstract class CeremonyFiles extends FormatSuite {
  protected val (g1, g2) = (Group.BN254_G1, Group.BN254_G2)
  protected val fresh: ContributeOptions = ContributeOptions.defaults.withName("first")
  protected val beacon: ContributeOptions = fresh.withName("last").withBeacon(Array[Byte](1, 2), 10)
  protected val defaults: VerifyCeremonyOptions = VerifyCeremonyOptions.defaults

  protected def ceremonies: Ceremonies = zk.ceremonies

  protected def written(job: Output => Any): Path = {
    val path = newPath()
    job(Output.at(s"$path"))
    path
  }

  protected def started(curve: Curve, power: Int): Path =
    written(zk.withCurve(curve).ceremonies.newPtau(power, _))

  protected def contributed(ptau: Path, options: ContributeOptions): Path =
    written(ceremonies.contributePtau(s"$ptau", _, options))

  protected def prepared(ptau: Path, options: PrepareOptions = PrepareOptions.defaults): Path =
    written(ceremonies.preparePtau(s"$ptau", _, options))

  protected def sha256(bytes: Array[Byte]): String = DigestUtils.sha256Hex(bytes)

  /** What the verification of a well-formed file finds wrong with it. */
  protected def flaw(sections: Sections)(verify: String => Any): String = {
    val path = file(sections.bytes)
    val message = intercept[VerificationException](verify(s"$path")).getMessage
    message should startWith(s"$path: ")
    message.stripPrefix(s"$path: ")
  }

  /** Why a contribution is refused, once it is known to have left no file and changed none. */
  protected def refusedContribution(input: Sections)(job: (String, Output) => Any): String = {
    val folder = Files.createDirectory(newPath())
    val path = Files.write(folder.resolve("input"), input.bytes)
    val message = refusal(job(s"$path", Output.at(s"$folder/out")))
    folder.toFile.list.toSeq shouldBe Seq("input")
    Files.readAllBytes(path) shouldBe input.bytes
    message
  }
}
