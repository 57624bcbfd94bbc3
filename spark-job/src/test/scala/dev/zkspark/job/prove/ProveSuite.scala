package dev.zkspark.job.prove

import com.fasterxml.jackson.databind.ObjectMapper
import dev.zkspark.api.{InvalidOutputException, Output, VerificationException}
import dev.zkspark.cli.FolderCommands
import dev.zkspark.compute.Device
import dev.zkspark.curve.Curve
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.formats.Layouts.littleEndian
import dev.zkspark.formats._
import dev.zkspark.job.prove.Trapdoor.{chain, witness}
import dev.zkspark.spark.BadInputException
import dev.zkspark.storage.output.StagedOutput
import dev.zkspark.table.RowRange
import dev.zkspark.testing.Parquet
import java.nio.file.{Files, Path}
import java.util.OptionalLong
import org.apache.spark.api.java.JavaSparkContext
import scala.jdk.CollectionConverters._
import scala.util.{Random, Using}

class ProveSuite extends FormatSuite with FolderCommands {
  private lazy val context = JavaSparkContext.fromSparkContext(spark)
  private lazy val cluster = new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, _ => ())
  private val circuit = chain(Curve.BN254, 12, 2)
  private lazy val zkey = file(circuit.zkey()).toString
  private lazy val verifier = zk.groth16.verifyingKey(zkey)
  private val secret = BigInt("987654321987654321")
  private val good = witness(circuit, 11)

  /** It fails constraints 7 and 8, counting from 0. */
  private val unsatisfied = good.updated(9, secret)

  /** Room for the whole key, for its matrices and H, and for neither. */
  private val rooms = Seq(1L << 20, 6000L, 2400L)

  private def wtns(values: Seq[BigInt]) = file(circuit.wtns(values)).toString
  private def input(path: String) = InputFile.at(context, path)
  private def open(path: String, room: Long) = new OpenKey(cluster, Zkey.read(input(path)), 1, room)
  private def signals(json: String) =
    new ObjectMapper().readTree(json).elements.asScala.map(text => BigInt(text.asText)).toSeq

  private def folder(files: (String, Array[Byte])*): Path = {
    val path = newPath()
    for ((name, bytes) <- files) {
      Files.createDirectories(path.resolve(name).getParent)
      Files.write(path.resolve(name), bytes)
    }
    path
  }

  private def columns(table: Any, names: String*) =
    Parquet.read(table.toString).map(row => names.map(row.getString(_, 0)))

  for (curve <- Curve.values) {
    test(s"$curve: proves with no public signal, no private one, one constraint and none") {
      for (shape <- Seq(chain(curve, 1, 0), chain(curve, 2, 3), chain(curve, 0, 0))) {
        val (path, values) = (file(shape.zkey()).toString, witness(shape, 5))
        val proof =
          Using.resource(zk.groth16.open(path))(_.prove(file(shape.wtns(values)).toString))
        signals(proof.publicJson) shouldBe values.slice(1, shape.publics + 1)
        zk.groth16.verifyingKey(path).verifyJson(proof.json, proof.publicJson)
        proof.stats.curve.name shouldBe curve.name
      }
    }
  }

  test("an open key is read once, blinds each point afresh, and cannot be used once closed") {
    val (copy, values) = (file(circuit.zkey()), wtns(good))
    val key = zk.groth16.open(copy.toString)
    val first = key.prove(values)
    Files.delete(copy)
    val second = key.prove(values)
    verifier.verifyJson(second.json, second.publicJson)
    for (point <- Seq("pi_a", "pi_b", "pi_c")) {
      Seq(first, second)
        .map(proof => new ObjectMapper().readTree(proof.json).get(point))
        .distinct should have size 2
    }
    key.close()
    intercept[IllegalStateException](key.prove(values))
  }

  test("the rooms of these tests give the three kinds of plan") {
    rooms.map { room =>
      val key = open(zkey, room)
      val plan = ProofPlan.of(key.key, key.devices, 1)
      (plan.isWhole, plan.quotientShards.size > 1)
    } shouldBe Seq((true, false), (false, false), (false, true))
  }

  test("one proof spreads over idle GPUs only if it is large, and many proofs never do") {
    val small = open(zkey, rooms.head).key
    def sized(rows: Long) = new ProverKey(
      small.prover,
      small.lists.asScala
        .map(list =>
          if (list.name == "ic") list
          else
            new Records(
              list.file,
              list.name,
              0,
              if (list.name == "l") rows - 3 else rows,
              list.encoding
            )
        )
        .asJava,
      new Coefficients(small.file, 0, new RowRange(0, 3 * rows), rows, rows),
      small.quotient
    )
    def plan(rows: Long, witnesses: Int, room: Long = 36L << 30) =
      ProofPlan.of(
        sized(rows),
        new ProofPlan.Devices(Device.GPU, 8, 16, new Room(room, 64)),
        witnesses
      )
    plan(1 << 20, 1).shards should have size 1
    plan(1 << 24, 8).shards should have size 1
    plan(1 << 24, 1).shards should have size 9
    val starved = plan(1 << 24, 100, 1 << 30)
    starved.all.asScala.foreach(shard => assert(new Room(1 << 28, 64).holds(sized(1 << 24), shard)))
    starved.shards.asScala.map(_.variables.size).sum shouldBe 1 << 24
    starved.quotientShards.asScala.map(_.quotients.size).sum shouldBe 1 << 24
  }

  for (room <- rooms) {
    test(s"in $room bytes, with terms in any order: bad witnesses leave their neighbours' proofs") {
      val shuffled = circuit.section4(new Random(2).shuffle(circuit.coefficients))
      val found = Witness.find(
        context,
        folder(
          "a.wtns" -> circuit.wtns(good.updated(12, circuit.r + secret)),
          "b/c.WTNS" -> circuit.wtns(good),
          "d.wtns" -> circuit.wtns(unsatisfied),
          "e.wtns" -> circuit.wtns(good.tail),
          "input.json" -> Array.emptyByteArray
        ).toString
      )
      val (out, rejects) = (newPath(), newPath())
      def staged(path: Path) = StagedOutput.prepareFolder(context, path.toString, false, Nil.asJava)
      val result = Using.resources(
        open(file(circuit.zkey(4 -> shuffled)).toString, room),
        staged(out),
        staged(rejects)
      ) { (key, proofs, aside) =>
        val diagnosis = key.diagnosisBy(R1cs.read(input(file(circuit.r1cs).toString)))
        withoutFailedTasks(new ProveJob(key, diagnosis).all(found.witnesses, proofs, aside))
      }
      (result.proved, result.rejected, found.skipped) shouldBe ((1, 3, 1))
      val Seq(Seq(name, proof, public)) = columns(out, "name", "proof", "public")
      (name, signals(public)) shouldBe (("b/c.WTNS", good.slice(1, 3)))
      verifier.verifyJson(proof, public)
      val reasons = columns(rejects, "name", "reason").map(_.mkString(": "))
      reasons(0) should startWith("a.wtns: value 12: ")
      reasons(1) should startWith("d.wtns: the witness does not satisfy constraint 7 of ")
      reasons(
        2
      ) shouldBe "e.wtns: the witness has 13 values, but the key's circuit has 14 variables"
      reasons.mkString should not include secret.toString
      spark.getPersistentRDDs.values.map(_.name).filter(_.contains("polynomials")) shouldBe empty
    }

    test(s"in $room bytes: a damaged key ends the job, and is never a witness's fault") {
      def failure(change: (Int, Array[Byte])) =
        Using.resource(open(file(circuit.zkey(change)).toString, room)) { key =>
          intercept[BadInputException](
            new ProveJob(key, null).one(Witness.at(context, wtns(good)))
          ).getMessage
        }
      val offCurve = circuit.sections(7).updated(128 + 5, 1.toByte)
      failure(7 -> offCurve) should (include("row 1: ") and include("in b_g2"))
      val outside = littleEndian(1) ++ littleEndian(0) ++ littleEndian(14) ++ new Array[Byte](32)
      failure(4 -> circuit.section4(circuit.coefficients :+ outside)) should include("lies outside")
    }
  }

  test("the command writes snarkjs's two files, or with status 3 nothing") {
    val home = folder(
      "key" -> circuit.zkey(),
      "r1cs" -> circuit.r1cs,
      "good" -> circuit.wtns(good),
      "bad" -> circuit.wtns(unsatisfied)
    )
    def line(rest: String) = s"groth16 prove --zkey $home/key --out $home/out $rest"
    val (status, message) = run(home, line(s"--witness $home/bad"))
    (status, message.contains("--r1cs"), Files.exists(home.resolve("out"))) shouldBe ((
      3,
      true,
      false
    ))
    run(home, line(s"--witness $home/bad --r1cs $home/r1cs"))._2 should include("constraint 7 of")
    run(home, line(s"--witness $home/good --curve bls12-381"))._1 shouldBe 3
    run(home, line(s"--witness $home/good --witnesses $home"))._1 shouldBe 2
    run(home, line(s"--witness $home/good --rejects $home/r"))._1 shouldBe 2
    json(home, line(s"--witness $home/good")).get("curve").asText shouldBe "bn254"
    verifier.verify(s"$home/out/proof.json", s"$home/out/public.json")
    run(home, line(s"--witness $home/good"))._1 shouldBe 2
  }

  test("many witnesses are in the order of their names, and without rejects a bad one ends all") {
    val files = (1 to 7).map(i => s"w$i.wtns" -> circuit.wtns(witness(circuit, i)))
    val (home, out) = (folder(files :+ ("x.wtns" -> circuit.wtns(unsatisfied)): _*), newPath())
    Using.resource(zk.groth16.open(zkey)) { key =>
      intercept[VerificationException](
        key.proveAll(home.toString, Output.at(out.toString))
      ).getMessage should include("x.wtns")
      assert(!Files.exists(out))
      intercept[InvalidOutputException](
        key.proveAll(home.toString, Output.at(home.toString).withOverwrite(true))
      )
      refusal(key.proveAll(s"$home/*.json", Output.at(out.toString))) should include(
        "no .wtns file"
      )
      key.proveAll(s"$home/w*.wtns", Output.at(out.toString)).stats.rows shouldBe 7
    }
    val rows = columns(out, "name", "proof", "public")
    rows.map(row => (row(0), signals(row(2)).head)) shouldBe (1 to 7).map(i =>
      (s"w$i.wtns", BigInt(i))
    )
    rows.foreach(row => verifier.verifyJson(row(1), row(2)))
  }

  test("a witness of another curve or without its 1, and a circuit of another key, are named") {
    Using.resource(zk.groth16.open(zkey)) { key =>
      refusal(key.prove(file(Layouts.wtns(good)).toString)) should include(
        "the witness is for bls12-381, but the key is for bn254"
      )
      // All its constraints hold, and the pairings of a prover that trusted it would agree.
      refusal(key.prove(wtns(good.map(_ => BigInt(0))))) should include("constant 1")
      refusal(key.withCircuit(file(chain(Curve.BN254, 12, 1).r1cs).toString)) should include(
        "not the key's circuit: it has 14 variables (1 public) on bn254, but the key has 14 variables (2"
      )
      val looser = key.withCircuit(file(circuit.copy(rows = circuit.rows.take(3)).r1cs).toString)
      refusal(looser.prove(wtns(unsatisfied))) should include("satisfies every constraint")
    }
  }

  test("a file in another's place is named, with where the right one comes from") {
    val home = folder(
      "key" -> circuit.zkey(),
      "r1cs" -> circuit.r1cs,
      "wtns" -> circuit.wtns(good),
      "short.json" -> """{"x": 3}""".getBytes,
      "long.json" -> s"""{"x": "$secret$secret"}""".getBytes,
      "key.gz" -> Array[Byte](0x1f, 0x8b.toByte, 8)
    )
    val calculate = "a snarkjs .wtns file; snarkjs wtns calculate makes one from a circuit's inputs"
    for (
      (line, ending) <- Seq(
        "prove --zkey key --witness short.json --out o" -> s"this is not $calculate",
        "prove --zkey key --witness long.json --out o" -> s"this is a text file, not $calculate",
        "prove --zkey wtns --witness key --out o" -> "not a snarkjs .zkey file; groth16 setup makes one",
        "prove --zkey key.gz --witness wtns --out o" -> "unpack it first",
        "setup --r1cs long.json --ptau key --out o" -> "circom writes one when it compiles a circuit",
        "setup --r1cs r1cs --ptau r1cs --out o" -> "or start one with ceremony new",
        "verify --key wtns --proof wtns --public wtns" -> "and so does its verification_key.json",
        "verify --key key --proof wtns --public wtns" -> "writes proof.json and public.json"
      )
    ) {
      val (status, message) = run(home, s"groth16 $line")
      status shouldBe 3
      message.trim should endWith(ending)
    }
  }

  for (curve <- Seq("bn254", "bls12_381")) {
    test(s"$curve: the published Poseidon key gives a proof under its published verifier") {
      val home = sample(s"groth16-poseidon/$curve")
      val proof =
        Using.resource(zk.groth16.open(s"$home/circuit.zkey"))(_.prove(s"$home/witness.wtns"))
      signals(proof.publicJson) shouldBe signals(Files.readString(home.resolve("public.json")))
      zk.groth16
        .verifyingKey(s"$home/verification_key.json")
        .verifyJson(proof.json, proof.publicJson)
    }
  }
}
