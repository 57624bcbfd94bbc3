package dev.zkspark.cli

import com.fasterxml.jackson.databind.ObjectMapper
import java.nio.file.Files

/** The options, results and exit statuses of `ceremony`. */
class CeremonyCommandsSuite extends FolderCommands {
  private lazy val folder = {
    val folder = Files.createDirectory(newPath())
    json(folder, "ceremony new --curve bn128 --power 1 --out 0.ptau")
    folder
  }

  private def refused(status: Int, line: String) = {
    val (found, message) = run(folder, s"ceremony $line")
    withClue(message)(found shouldBe status)
    message
  }

  test("a contributor finds the hash again, and a name stays text") {
    val name = "\u001b[2J\u009b1m\u007f\r\n\u202e\"\\é"
    val mine = json(folder, s"ceremony contribute ptau 0.ptau --out 1.ptau --name $name")
    val last = "--beacon 0xABcd --iterations-exp 10 --name " + "x" * 63 + "\ud83d\ude00"
    json(folder, s"ceremony contribute ptau 1.ptau --out 2.ptau $last")
      .get("number")
      .asInt shouldBe 2
    val (status, text) = run(folder, "ceremony verify ptau 2.ptau")
    status shouldBe 0
    text.trim should fullyMatch regex "[ -~]+"
    val result = new ObjectMapper().readTree(text)
    assert(result.get("valid").asBoolean && result.get("contributions_checked").asBoolean)
    result.at("/contributions/0/name").asText shouldBe name
    result.at("/contributions/0/hash") shouldBe mine.get("hash")
    result.at("/contributions/1/name").asText shouldBe "x" * 63
    result.at("/contributions/1/beacon").asText shouldBe "0xabcd"

    val bytes = Files.readAllBytes(folder.resolve("1.ptau"))
    Files.write(folder.resolve("bad.ptau"), bytes.updated(12 + 12 + 40, 2.toByte))
    refused(3, "verify ptau bad.ptau") should fullyMatch regex "[ -~\n]+contribution 1 [ -~]+\n"
  }

  test("a fresh contribution is refused under any master but local") {
    for (master <- Seq("local-cluster[1,1,1024]", "yarn")) {
      sys.props("spark.master") = master
      try refused(2, "contribute ptau 0.ptau --out no") should include("only under a local master")
      finally sys.props -= "spark.master"
    }
  }

  test("wrong usage is refused with its reason") {
    val contribute = "contribute ptau 0.ptau --out no"
    for (
      (line, reason) <- Seq(
        "new --power 29 --out no" -> "from 1 to 28",
        "new --power 1 --out 0.ptau" -> "--overwrite",
        "contribute ptau 0.ptau --out 0.ptau --overwrite" -> "0.ptau",
        s"$contribute --beacon 01" -> "go together",
        s"$contribute --beacon 012 --iterations-exp 10" -> "two digits each",
        s"$contribute --beacon ${"00" * 256} --iterations-exp 10" -> "from 1 to 255",
        s"$contribute --beacon 01 --iterations-exp 9" -> "from 10 to 63",
        s"$contribute --beacon 01 --iterations-exp 33" -> "--max-iterations-exp 33",
        "verify zkey 0.ptau --ptau 0.ptau" -> "--r1cs",
        "verify ptau 0.ptau --r1cs 0.ptau" -> "for verifying a zkey"
      )
    ) refused(2, line) should include(reason)
    refused(3, "verify ptau 0.ptau --curve bls12-381") should include("its curve is bn254")
    assert(!Files.exists(folder.resolve("no")))
  }
}
