package dev.zkspark.job.ceremony

import dev.zkspark.api.{Curve, InvalidInputException, Output, PrepareOptions}
import dev.zkspark.formats.Layouts.littleEndian
import dev.zkspark.formats.{Hash, ResumableHash}
import dev.zkspark.job.prepare.KnownCeremony
import java.nio.file.Files
import scala.jdk.CollectionConverters._
import scala.util.Random

/** The first phase: each check of a .ptau file, with a file that fails it. */
class PtauSuite extends CeremonyFiles {
  private lazy val untouched = started(Curve.BN254, 2)
  private lazy val afterOne = contributed(untouched, fresh)
  private lazy val one = Sections.read(afterOne)
  private lazy val two = Sections.read(contributed(afterOne, beacon))

  // Offsets in the history, whose first record follows a count.
  private val (points, proofs, state, nextChallenge, label) = (4, 452, 1220, 1436, 1500)
  private val first = "contribution 1 (\"first\"): "

  private def flawOf(sections: Sections) = flaw(sections)(ceremonies.verifyPtau(_, defaults))

  private def refusalOf(sections: Sections) =
    refusal(ceremonies.verifyPtau(s"${file(sections.bytes)}", defaults))

  // From snarkjs 0.7.6: the SHA-256 of `powersoftau new CURVE 2`, and that of `powersoftau beacon`
  // on it, with 0102, 10 and the name "last", once the stale bytes of its hash state are zero.
  for (
    (curve, start, end, response) <- Seq(
      (Curve.BN254, "08e134d4a97e1bfe9243", "90ac73063aac6b3f5e74", "0xb10975faaf8d0eb6fd68"),
      (Curve.BLS12_381, "c2d057fd8729adee57a8", "ecfa1de35da234d16a2b", "0xb118dd72a14658af2569")
    )
  ) test(s"a new ceremony and a beacon have snarkjs's bytes on $curve") {
    val before = started(curve, 2)
    val after = contributed(before, beacon)
    sha256(Files.readAllBytes(before)) should startWith(start)
    sha256(Files.readAllBytes(after)) should startWith(end)
    ceremonies.verifyPtau(s"$after", defaults).contributions.get(0).hash should startWith(response)
  }

  test("the resumable hash is the library's, wherever it is stopped") {
    hex(new Hash().add("abc".getBytes("US-ASCII")).finish) should startWith("ba80a53f981c4d0d6a27")
    val message = new Random(1).nextBytes(385)
    for (length <- Seq(0, 1, 128, 129, 256, 385); stop <- 0 to length) {
      val (before, after) = message.take(length).splitAt(stop)
      val resumed = ResumableHash.resume(new ResumableHash().add(before).state).get
      hex(resumed.add(after).finish) shouldBe hex(new Hash().add(before ++ after).finish)
    }
    val past4GiB = new ResumableHash().state.patch(192, littleEndian(5L << 32, 8), 8)
    val later = ResumableHash.resume(past4GiB).get.add(message).state
    later.slice(192, 200) shouldBe littleEndian((5L << 32) + 384, 8)
  }

  test("a list longer than a chunk gets each power of the secret") {
    // The contribution would not be written unless its points were successive powers.
    val result = ceremonies.verifyPtau(s"${contributed(started(Curve.BN254, 9), fresh)}", defaults)
    result.stats.rows shouldBe 5 * 512 - 1
  }

  test("each proof of a secret is checked") {
    for ((secret, i) <- Seq("tau", "alpha", "beta").zipWithIndex) {
      val failure = s"${first}its proof of knowing $secret fails"
      flawOf(one.doubled(7, proofs + 384 + 128 * i, g2)) shouldBe failure
    }
    flawOf(one.doubled(7, proofs, g1)) should endWith("knowing tau fails")
    // The ceremony's power is in the first challenge.
    flawOf(one.patched(1, 40, littleEndian(3))) should endWith("knowing tau fails")
  }

  test("each point of a record must follow from the one before") {
    val offsets =
      Seq("tau_g1" -> 0, "tau_g2" -> 64, "alpha_g1" -> 192, "beta_g1" -> 256, "beta_g2" -> 320)
    for ((name, offset) <- offsets) {
      flawOf(two.doubled(7, points + offset, if (name.endsWith("2")) g2 else g1)) shouldBe
        s"${first}its $name is not the previous one times its secret"
    }
  }

  test("a beacon's key must come from its value, its exponent and the challenge before it") {
    for (offset <- Seq(-1, -5, nextChallenge)) {
      flawOf(two.flipped(7, offset)) shouldBe
        "contribution 2 (\"last\"): its key is not the one that its beacon gives"
    }
  }

  test("each list must start as the last record says, and hold successive powers") {
    val lists = Seq("tau_g1" -> g1, "tau_g2" -> g2, "alpha_tau_g1" -> g1, "beta_tau_g1" -> g1)
    for (((name, group), id) <- lists.zip(2 to 5)) {
      val row = if (id < 4) 1 else 0
      flawOf(one.swapped(id, row, group)) should startWith(s"row $row of $name is not the last")
      flawOf(one.swapped(id, 2, group)) shouldBe
        s"the points of $name are not successive powers of tau"
    }
    flawOf(one.doubled(2, 0, g1)) shouldBe "tau_g1 does not start with the generator"
    flawOf(one.doubled(3, 0, g2)) shouldBe "tau_g2 does not start with the generator"
    flawOf(one.doubled(6, 0, g2)) shouldBe "row 0 of beta_g2 is not the last contribution's beta_g2"
  }

  test("the last challenge must be the hash of the response and the points") {
    for (offset <- Seq(state, state + 128, nextChallenge)) {
      flawOf(one.flipped(7, offset)) should include("next challenge is not the hash of the points")
    }
  }

  test("every point must be on its curve and in its subgroup") {
    refusalOf(one.flipped(4, 3 * 64)) should include regex "row 3: .*not on the curve.*alpha_tau_g1"
    refusalOf(
      one.patched(3, 256, Sections.outsider)
    ) should include regex "row 2: .*subgroup.*tau_g2"
    refusalOf(one.patched(7, proofs + 384, Sections.outsider)) should include regex
      "contribution 1 has a bad xQ of tau: .*subgroup"
    refusalOf(one.patched(7, proofs, new Array(64))) should endWith("has infinity for S of tau")
  }

  test("a damaged history is refused") {
    refusalOf(one.patched(7, 0, littleEndian(2))) should endWith("contribution 2 is cut short")
    refusalOf(two.patched(7, 0, littleEndian(1))) should include("section 7 has")
    refusalOf(one.patched(7, state + 200, littleEndian(129))) should endWith("hash state")
    refusalOf(one.patched(7, label, littleEndian(1))) should include("lacks the beacon's value")
    refusalOf(one.patched(7, label, littleEndian(2))) should endWith("of an unknown type")
    refusalOf(one.patched(7, label + 4, littleEndian(-1))) should endWith("1 is cut short")
    refusalOf(one.patched(7, label + 8, Array(4))) should endWith("unknown or out of order")
    refusalOf(two.patched(7, -5, Array(64))) should endWith("has the exponent 64")
    refusalOf(one.patched(1, 40, littleEndian(29))) should endWith("a ceremony of power 29")
    flawOf(Sections.read(untouched)) should startWith("it records no contribution")
  }

  test("a prepared file's bases are checked, and a reduced file verifies but takes no more") {
    val reduced = prepared(afterOne, PrepareOptions.defaults.withPower(1))
    ceremonies.verifyPtau(s"$reduced", defaults).power shouldBe 1
    flawOf(Sections.read(reduced).swapped(14, 1, g1)) shouldBe
      "the Lagrange block of size 2^1 in lagrange_alpha_tau_g1 does not match alpha_tau_g1"
    refusedContribution(Sections.read(reduced))(ceremonies.contributePtau(_, _, fresh)) should
      include("was cut down from a ceremony of power 2")
  }

  test("a contribution to a bad file writes nothing") {
    def refused(input: Sections) =
      refusedContribution(input)(ceremonies.contributePtau(_, _, fresh))
    refused(one.swapped(4, 2, g1)) should endWith(
      "the result would not verify: the points of alpha_tau_g1 are not successive powers of tau"
    )
    refused(one.doubled(6, 0, g2)) should endWith("is not the last contribution's beta_g2")
    // Such is the file that `prepare powersoftau --to ptau` writes.
    refused(one.updated(7)(_ => new Array(4))) should
      endWith("row 1 of tau_g1 is not the generator, though the file records no contribution")
    refused(one.doubled(7, proofs, g1)) should endWith(s"${first}its proof of knowing tau fails")
    refused(one.patched(3, 256, Sections.outsider)) should include regex "input, row 2: .*subgroup"
  }

  test("a contribution's first points are checked as they were stored") {
    spark.hadoopConfiguration.set("fs.faulty.impl", classOf[FaultyDisk].getName)
    val folder = Files.createDirectory(newPath())
    // The staged file ends with beta_g2.
    FaultyDisk.fault = _.dropRight(128) ++ one(6)
    try {
      refusal(
        ceremonies.contributePtau(s"$afterOne", Output.at(s"faulty:$folder/out"), fresh)
      ) should
        endWith("would not verify: its beta_g2 is not the previous one times its secret")
    } finally FaultyDisk.fault = identity
    folder.toFile.list shouldBe empty
  }

  test("a slow beacon in a file is refused at once, with the option that admits it") {
    val slow = file(two.patched(7, -5, Array(60)).bytes)
    intercept[InvalidInputException](ceremonies.verifyPtau(s"$slow", defaults)).getMessage should
      endWith("past the limit of 2^32; to wait for them all, pass withMaxIterationsExp(60)")
    val path = s"${file(two.bytes)}"
    refusal(ceremonies.verifyPtau(path, defaults.withMaxIterationsExp(9))) should include("2^10")
    ceremonies.verifyPtau(path, defaults.withMaxIterationsExp(10)).contributions.size shouldBe 2
  }

  test("a challenge or response is verified without contributions") {
    val known = new KnownCeremony(2)
    for (bytes <- Seq(known.challenge, known.response)) {
      ceremonies.verifyPowersOfTau(s"${file(bytes.toArray)}").power shouldBe 2
    }
    val repeated = known.challenge.patch(64 + 4 * 96, known.challenge.slice(64, 64 + 96), 96)
    refusal(ceremonies.verifyPowersOfTau(s"${file(repeated.toArray)}")) should
      endWith("the points of tau_g1 are not successive powers of tau")
  }

  test("Hermez's file verifies, with 54 contributions and a beacon") {
    val hermez = sample("hermez-ptau/powersOfTau28_hez_final_08.ptau")
    val all = ceremonies.verifyPtau(s"$hermez", defaults).contributions.asScala
    all.map(_.beacon.isPresent) shouldBe Seq.fill(54)(false) :+ true
    all.head.name shouldBe "weijie"
  }
}
