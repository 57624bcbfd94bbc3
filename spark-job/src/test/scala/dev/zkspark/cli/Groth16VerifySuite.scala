package dev.zkspark.cli

import com.fasterxml.jackson.databind.ObjectMapper
import dev.zkspark.api.{InvalidInputException, VerificationException, ZkSpark}
import dev.zkspark.compute.{PointEncoder, PointLayout}
import dev.zkspark.curve.{Affine, Curve, Group, GroupLaw, Point}
import dev.zkspark.field.Field
import dev.zkspark.formats._
import dev.zkspark.protocol.Groth16Proof
import dev.zkspark.spark.{BadInput, NotVerifiedException, Packed, Refusal}
import dev.zkspark.testing.{Bn254, Damage}
import dev.zkspark.api
import java.nio.charset.StandardCharsets.{UTF_16, UTF_8}
import java.nio.file.Files
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Random

/** The commands groth16 verify and export-key, and their API. */
class Groth16VerifySuite extends FormatSuite with FolderCommands {
  private lazy val home = Files.createDirectory(newPath())
  private lazy val known = Curve.values.toSeq.map(curve => curve -> KnownProof(curve, 3)).toMap
  private lazy val bn = known(Curve.BN254)
  private lazy val bnKey = keyOf(bn.key)

  private def saved(text: String) = file(text.getBytes(UTF_8))
  private def keyOf(text: String) = zk.groth16.verifyingKey(saved(text).toString)
  private def line(key: Any, proof: Any, signals: Any) =
    s"groth16 verify --key $key --proof $proof --public $signals"

  /** The message for input that is malformed, rather than sound and invalid. */
  private def malformed(call: => Any): String = {
    val thrown = intercept[InvalidInputException](call)
    thrown should not be a[VerificationException]
    thrown.getMessage
  }

  private def proofWith(of: KnownProof, fields: (String, String)*) =
    KnownProof.json(of.proofFields ++ fields)
  private def keyWith(of: KnownProof, fields: (String, String)*) =
    KnownProof.json(of.keyFields ++ fields)

  /** A point of the curve with a small x, which is next to never in the subgroup. */
  private def outsider(group: Group): String = {
    val law = new GroupLaw(group)
    val point = new Affine(law.field)
    (1 to 99).find { x =>
      Field.copy(point.x, law.field.constant(BigInt(x).bigInteger))
      law.recoverY(point, true)
    }
    KnownProof.point(group, PointEncoder.encode(law, point, PointLayout.UNCOMPRESSED))
  }

  for (curve <- Curve.values) {
    test(s"$curve: a proof verifies for its own signals alone, however many they are") {
      for (publics <- Seq(0, 1, 3, if (curve == Curve.BN254) 5000 else 40)) {
        val sound = KnownProof(curve, publics)
        val key = keyOf(sound.key)
        (key.curve.name, key.publicSignals) shouldBe ((curve.name, publics))
        key.verifyJson(sound.proof, sound.signals)
        if (publics > 0) {
          val changed = KnownProof.list(sound.values.updated(publics - 1, BigInt(5)))
          intercept[VerificationException](key.verifyJson(sound.proof, changed))
        }
      }
    }

    test(s"$curve: each point of a proof must be right, on the curve and in its subgroup") {
      val sound = known(curve)
      val key = keyOf(sound.key)
      val p = BigInt(curve.baseField.modulus)
      for ((field, group) <- Seq("pi_a" -> curve.g1, "pi_b" -> curve.g2, "pi_c" -> curve.g1)) {
        def verify(point: String) = key.verifyJson(proofWith(sound, field -> point), sound.signals)
        val right = sound.proofFields(field)
        val x = "\\d+".r.findFirstIn(right).get
        def movedBy(step: BigInt) = right.replace(x, (BigInt(x) + step).toString)
        Seq(0, 1).foreach(log => intercept[VerificationException](verify(sound.point(group, log))))
        malformed(verify(movedBy(1))) shouldBe s"proof: $field: the point is not on the curve"
        malformed(verify(movedBy(p))) should include(s"$field: a coordinate is not below")
        malformed(verify(movedBy(BigInt(1) << 384))) should include("is not below")
        malformed(verify(right.replace("\"1\"", "\"2\""))) should include(s"$field: z is not 1")
        if (group.hasCofactor) {
          malformed(verify(outsider(group))) should include("outside the prime-order subgroup")
        }
      }
    }
  }

  test("signals must be below r, and as many as the key is for") {
    def cause(values: Seq[BigInt]) = malformed(bnKey.verifyJson(bn.proof, KnownProof.list(values)))
    cause(bn.values.updated(1, bn.r)) shouldBe "public: signal 1 is not below the group order r"
    cause(bn.values.updated(0, BigInt(-1))) should include("signal 0 is not a whole number")
    cause(bn.values.init) should include("public signals is 2, but the key is for 3")
    cause(bn.values :+ BigInt(0)) should include("public signals is 4, but the key is for 3")
    cause(Seq.fill(VerificationKey.MAX_SIGNALS + 1)(0)) should include("more than 262144")
  }

  test("a key's points and counts are checked") {
    val bls = known(Curve.BLS12_381)
    val outsideIc = "[" + Seq.fill(4)(outsider(Curve.BLS12_381.g1)).mkString(",") + "]"
    for (
      (key, cause) <- Seq(
        keyWith(bn, "vk_delta_2" -> outsider(Group.BN254_G2)) -> "vk_delta_2: the point is on the",
        keyWith(bn, "vk_gamma_2" -> bn.point(Group.BN254_G2, 0)) -> "so the key is degenerate",
        keyWith(bn, "vk_alpha_1" -> """["0","0","1"]""") -> "vk_alpha_1: the point is not on the",
        keyWith(bls, "IC" -> outsideIc) -> "IC[0]: the point is on the curve, but outside",
        keyWith(bn, "IC" -> "[]") -> "no points in IC",
        keyWith(bn, "nPublic" -> "2") -> "nPublic is 2, but the length of IC makes it 3",
        keyWith(bn, "curve" -> "\"bls12\\u001b377\"") -> "its curve is 'bls12?377'",
        keyWith(bn, "protocol" -> "\"plonk\"") -> "its protocol is 'plonk'",
        KnownProof.json(bn.keyFields - "vk_beta_2") -> "no field vk_beta_2"
      )
    ) malformed(keyOf(key)) should include(cause)
    malformed(zk.withCurve(api.Curve.BLS12_381).groth16.verifyingKey(saved(bn.key).toString)) should
      include("its curve is bn254")
  }

  test("a key that nobody has contributed to gives a warning") {
    val warnings = mutable.Buffer.empty[String]
    val groth16 = ZkSpark.builder(spark).messages(warnings += _).build.groth16
    groth16.verifyingKey(saved(bn.key).toString)
    warnings shouldBe empty
    groth16.verifyingKey(saved(keyWith(bn, "vk_delta_2" -> bn.keyFields("vk_gamma_2"))).toString)
    warnings.mkString should include("anyone can forge")
  }

  test("JSON that is misshapen, or past a limit, is refused with its place") {
    for (
      (proof, cause) <- Seq(
        "" -> "it is empty",
        bn.proof.take(100) -> "line 2, column 82: the JSON ends early",
        bn.proof * 2 -> "more follows",
        bn.proof.replace("pi_c", "pi_a") -> "pi_a is given twice",
        proofWith(bn, "pi_a" -> bn.proofFields("pi_b")) -> "a coordinate of pi_a is not a whole",
        proofWith(bn, "pi_b" -> bn.proofFields("pi_a")) -> "pi_b is not a list of x, y and z",
        proofWith(bn, "pi_a" -> "[1e77, 2]") -> "is not a whole number",
        proofWith(bn, "pi_a" -> s"[${"9" * 1000000}, 2]") -> "more than 1000 characters",
        proofWith(bn, "pi_a" -> s"[\"${"9" * 1000000}\", 2]") -> "more than 1000 characters",
        proofWith(bn, "note" -> "[" * 1000000) -> "deeper than 32 levels",
        proofWith(bn, "protocol" -> "\"fflonk\"") -> "its protocol is 'fflonk'",
        known(Curve.BLS12_381).proof -> "the proof is on bls12-381, but the key is on bn254"
      )
    ) malformed(bnKey.verifyJson(proof, bn.signals)) should include(cause)
  }

  test("the forms that snarkjs reads are read, as are files that Windows has saved") {
    val bare = bn.proofFields - "curve" - "protocol" + ("note" -> """{"pi_a": [null]}""")
    val withoutZ = KnownProof.json(bare).replace(",\"1\"]", "]").replace(",[\"1\",\"0\"]", "")
    bnKey.verifyJson(withoutZ, bn.values.mkString("[", ",", "]"))
    bnKey.verifyJson(
      bn.proof,
      bn.values.map(n => s"\"0x${n.toString(16)}\"").mkString("[", ",", "]")
    )
    val key = saved("\uFEFF" + bn.key.replace("\n", "\r\n"))
    json(home, line(key, file(bn.proof.getBytes(UTF_16)), saved(bn.signals)))
      .get("valid")
      .asBoolean shouldBe true
  }

  test("damaged JSON is refused, unless it still says the same") {
    val random = new Random(15)
    val readers = Seq[(String, String => Any)](
      bn.key -> (text => VerificationKey.read(InputFile.at(new JavaSparkContext(spark), text))),
      bn.proof -> (text =>
        SnarkjsDocument.read(InputFile.at(new JavaSparkContext(spark), text)).proof(Curve.BN254)
      )
    )
    for ((text, read) <- readers) {
      val path = saved(text)
      val sound = read(path.toString)
      val refusals = (1 to 400).count { _ =>
        val kind = Damage.Kind.values()(random.nextInt(Damage.Kind.values.length))
        Files.delete(path)
        Files.write(
          path,
          new Damage(kind, random.nextInt(), random.nextLong()).to(text.getBytes(UTF_8))
        )
        val outcome = dev.zkspark.testing.Outcome.of(path, () => read(path.toString))
        if (!outcome.isRefused) outcome.value shouldBe sound
        outcome.isRefused
      }
      refusals should be > 300
    }
  }

  test("verify gives status 3 for an invalid proof, and says which files are swapped") {
    val Seq(key, proof, signals) = Seq(bn.key, bn.proof, bn.signals).map(saved): @unchecked
    val result = json(home, line(key, proof, signals))
    Seq("valid", "n_public", "curve").map(result.get(_).asText) shouldBe Seq("true", "3", "bn254")
    for (
      (command, cause) <- Seq(
        line(key, proof, saved("[1, 2, 3]")) -> s"$proof: the proof is not valid",
        line(key, signals, proof) -> s"$signals: this is a list of public signals, not a proof",
        line(proof, key, signals) -> s"$proof: this is a proof, not a verification key",
        line(key, proof, key) -> s"$key: this is a verification key, not a list of public signals",
        line(key, file(Layouts.zkey()), signals) -> "this is a snarkjs .zkey file, not JSON",
        line(file(Layouts.zkey(protocol = 2)), proof, signals) -> "this is a key for PLONK"
      )
    ) {
      val (status, message) = run(home, command)
      status shouldBe 3
      message should include(cause)
    }
  }

  test("a failed verification in a task keeps its type") {
    val failure = new NotVerifiedException(BadInput.inFile("file", "cause"))
    val packed = Refusal.catching[Array[Byte]](() => throw failure, bytes => bytes)
    intercept[NotVerifiedException](Packed.unpack(packed)).problem shouldBe failure.problem
  }

  test("proofs and signals are laid out as by snarkjs") {
    val (x, y) = Bn254.point(api.Group.G2, 1).xy.get
    val (g1, g2) = (Point.generator(Group.BN254_G1), Point.generator(Group.BN254_G2))
    SnarkjsJson.proof(new Groth16Proof(g1, g2, Point.infinity(Group.BN254_G1))) shouldBe
      s"""{| "pi_a": [|  "1",|  "2",|  "1"| ],| "pi_b": [|  [|   "${x.c0}",|   "${x.c1}"|  ],|  [|   "${y.c0}",
         |   "${y.c1}"|  ],|  [|   "1",|   "0"|  ]| ],| "pi_c": [|  "0",|  "1",|  "0"| ],
         | "protocol": "groth16",| "curve": "bn128"|}""".stripMargin.replace('|', '\n')
    SnarkjsJson.signals(Seq(7L, -1L).map(Curve.BN254.scalars.of(_)).asJava) shouldBe
      s"[\n \"7\",\n \"${Bn254.R - 1}\"\n]"
    SnarkjsJson.signals(java.util.List.of()) shouldBe "[\n]"
  }

  test("export-key writes the points of a .zkey, and replaces a file only if told to") {
    val (zkey, out) = (file(Layouts.zkey()), newPath())
    val command = s"groth16 export-key --zkey $zkey --out $out"
    json(home, command).get("n_public").asInt shouldBe 1
    val written = new ObjectMapper().readTree(out.toFile)
    val names = Seq("vk_alpha_1", "", "vk_beta_2", "vk_gamma_2", "", "vk_delta_2")
    val bls = known(Curve.BLS12_381)
    for ((name, point) <- names.zip(Layouts.keyPoints) if name.nonEmpty) {
      val group = if (point.group == api.Group.G1) Group.BLS12_381_G1 else Group.BLS12_381_G2
      written.get(name).toString shouldBe bls.point(group, point.logarithms.head)
    }
    written.get("IC").asScala.map(_.toString) shouldBe Seq(1, 2).map(
      bls.point(Group.BLS12_381_G1, _)
    )
    run(home, command)._1 shouldBe 2
    run(home, s"$command --overwrite")._1 shouldBe 0
    run(home, s"groth16 export-key --zkey $zkey --out $zkey --overwrite")._1 shouldBe 2

    val sections = Layouts.zkeySections().map {
      case (3, ic) => 3 -> ic.updated(100, (ic(100) ^ 1).toByte)
      case other   => other
    }
    malformed(zk.groth16.verifyingKey(file(Layouts.container("zkey", 1, sections)).toString)) should
      include("row 1: the point is not on the curve (in ic")
  }

  test("the published keys export to their very bytes, and verify snarkjs's proofs") {
    val poseidon = Seq("bn254", "bls12_381").map("groth16-poseidon/" + _)
    for (name <- poseidon :+ "snarkjs-zkey/groth16-multiplier2") {
      val (folder, out) = (sample(name), newPath())
      json(folder, s"groth16 export-key --zkey circuit.zkey --out $out")
      Files.readString(out) shouldBe Files.readString(folder.resolve("verification_key.json"))
    }
    for (name <- poseidon; key <- Seq("circuit.zkey", "verification_key.json")) {
      json(sample(name), line(key, "circom.proof", "public.json"))
        .get("valid")
        .asBoolean shouldBe true
      run(sample(name), line(key, "circom.proof", saved("[1]")))._1 shouldBe 3
    }
  }
}
