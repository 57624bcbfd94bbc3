package dev.zkspark.job.setup

import dev.zkspark.api.Output
import dev.zkspark.cli.FolderCommands
import dev.zkspark.curve.Curve
import dev.zkspark.curve.Curve.{BLS12_381, BN254}
import dev.zkspark.executor.{Cluster, DeviceChoice, Progress}
import dev.zkspark.formats.Layouts.{container, littleEndian}
import dev.zkspark.formats.Zkey.PointList
import dev.zkspark.formats.{InputFile, Ptau, R1cs}
import dev.zkspark.job.setup.KnownSetup.ptau
import dev.zkspark.spark.BadInputException
import java.nio.file.{Files, Path}
import java.util.{HexFormat, OptionalLong}
import org.apache.spark.api.java.JavaSparkContext
import scala.jdk.CollectionConverters._

class SetupSuite extends FolderCommands {
  private val known = Curve.values.map(curve => curve -> new KnownSetup(curve, 3)).toMap
  private val bn = known(BN254)
  private val small = Circuit.random(BN254, wires = 6, publics = 1, rows = 2)

  private def file(bytes: Array[Byte]): String = Files.write(newPath(), bytes).toString
  private def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)
  private def read(path: Path): String = hex(Files.readAllBytes(path))
  private def hashOf(key: Array[Byte]): String = hex(key.takeRight(68).take(64))

  private def setup(r1cs: Array[Byte], ceremony: KnownSetup.Sections): String = {
    val out = Files.createDirectory(newPath()).resolve("key")
    try zk.groth16.setup(file(r1cs), file(ptau(ceremony)), Output.at(s"$out"))
    finally out.getParent.toFile.list.toSeq.diff(Seq("key")) shouldBe empty
    read(out)
  }

  private def job(
      circuit: Circuit,
      ceremony: KnownSetup.Sections,
      replan: SetupPlan => SetupPlan = identity,
      twoAdicity: Int = 28
  ): SetupJob = {
    val context = JavaSparkContext.fromSparkContext(spark)
    new SetupJob(
      new Cluster(context, DeviceChoice.AUTO, OptionalLong.empty, (_: String) => ()),
      R1cs.read(InputFile.at(context, file(circuit.bytes))),
      Ptau.read(InputFile.at(context, file(ptau(ceremony)))),
      replan(_),
      twoAdicity
    )
  }

  private def written(job: SetupJob): String = {
    val out = newPath()
    job.write(out.toString, false)
    read(out)
  }

  for (curve <- Curve.values) {
    test(s"on $curve, a circuit that fills the ceremony gets its key, prepared or not") {
      val circuit = Circuit.random(curve, wires = 9, publics = 2, rows = 5)
      for (ceremony <- Seq(known(curve).prepared, known(curve).unprepared)) {
        setup(circuit.bytes, ceremony) shouldBe hex(known(curve).key(circuit))
      }
    }
  }

  test("a smaller domain takes its own bases, and sections may come in any order") {
    for (ceremony <- Seq(bn.prepared, bn.unprepared)) {
      setup(container("r1cs", 1, small.sections.reverse), ceremony.reverse) shouldBe hex(
        bn.key(small)
      )
    }
  }

  private val one = BigInt(1)
  for (
    (name, circuit) <- Seq(
      "no public signals" -> Circuit.random(BN254, wires = 4, publics = 0, rows = 3),
      "no private ones" -> Circuit.random(BN254, wires = 4, publics = 3, rows = 2),
      "one constraint" -> Circuit(BN254, 4, 1, Seq(Seq(2, 3, 1).map(wire => Seq(wire -> one)))),
      "no constraint" -> Circuit(BN254, 1, 0, Nil),
      "only empty constraints" -> Circuit(BN254, 2, 0, Seq.fill(2, 3)(Nil))
    )
  )
    test(s"a circuit may have $name")(
      setup(circuit.bytes, bn.prepared) shouldBe hex(bn.key(circuit))
    )

  test("no plan changes the key, with a wire in every row and a row longer than a batch") {
    val random = Circuit.random(BN254, wires = 7, publics = 2, rows = 4)
    val long = Seq.fill(3)((0 until 7).map(_ -> one))
    val circuit = random.copy(constraints = random.constraints.map(_.map((0 -> one) +: _)) :+ long)
    for ((rows, bytes, ceremony) <- Seq((4, 1, bn.prepared), (8, 1000, bn.unprepared))) {
      written(job(circuit, ceremony, plan => new SetupPlan(plan.circuit, rows, bytes))) shouldBe
        hex(bn.key(circuit))
    }
  }

  test("at the two-adicity H belongs to the coset of 25, and beyond it there is no key") {
    val largest = new KnownSetup(BN254, 2, atTwoAdicity = true)
    for (ceremony <- Seq(largest.prepared, largest.unprepared)) {
      written(job(small, ceremony, twoAdicity = 2)) shouldBe hex(largest.key(small))
    }
    intercept[BadInputException](job(small, bn.prepared, twoAdicity = 1)).getMessage should
      include("need power 2, but no ceremony on bn254 has more than 1")
  }

  for (curve <- Curve.values) test(s"on $curve a key is lent with both hashes, and then removed") {
    val circuit = Circuit.random(curve, wires = 6, publics = 1, rows = 2)
    val scratch = Files.createDirectory(newPath())
    val (today, old) = (known(curve).key(circuit), known(curve).key(circuit, infinity = 0x40))
    hashOf(today) should not be hashOf(old)
    job(circuit, known(curve).prepared).lend(
      scratch.toString,
      key => (hex(key.hash), hex(key.oldHash), key.list(PointList.L).asScala.map(_.count).sum)
    ) shouldBe (hashOf(today), hashOf(old), 4)
    scratch.toFile.list shouldBe empty
  }

  test("each stage's progress ends at its total") {
    val context = JavaSparkContext.fromSparkContext(spark)
    val cluster = new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, (_: String) => ())
    val stages = collection.mutable.Buffer.empty[(Long, Progress)]
    written(job(small, bn.prepared).countedBy { total =>
      stages += total -> cluster.silentProgress(total)
      stages.last._2
    })
    stages should have size 2
    // The totals leave out the key's few headers.
    for ((total, progress) <- stages) progress.rows.sum shouldBe (total +- (total / 20 + 1))
  }

  test("a ceremony that is too small says which power is needed") {
    refusal(setup(Circuit.random(BN254, 4, publics = 1, rows = 7).bytes, bn.prepared)) should
      include(
        "the ceremony has power 3, but the circuit's 7 constraints and 1 public signals need power 4"
      )
  }

  test("a ceremony of the other curve is refused") {
    refusal(setup(small.bytes, known(BLS12_381).unprepared)) should include(
      "its curve is bls12-381"
    )
  }

  test("custom gates are refused, and empty lists of them are not") {
    def withGates(gates: Int, uses: Int) =
      container("r1cs", 1, small.sections ++ Seq(4 -> littleEndian(gates), 5 -> littleEndian(uses)))
    for (r1cs <- Seq(withGates(1, 0), withGates(0, 1))) {
      refusal(setup(r1cs, bn.prepared)) should include("the circuit has custom gates")
    }
    setup(withGates(0, 0), bn.prepared) shouldBe hex(bn.key(small))
  }

  test("a wire past the last is refused with its constraint") {
    val circuit =
      small.copy(constraints = small.constraints.updated(1, Seq(Nil, Nil, Seq(6 -> one))))
    refusal(setup(circuit.bytes, bn.prepared)) should include(
      "constraint 1 names wire 6, but there are 6"
    )
  }

  test("a bad point is refused with its list and row") {
    def damaged(ceremony: KnownSetup.Sections, id: Int, row: Int) = ceremony.map {
      case (`id`, body) => id -> body.updated(64 * row, (body(64 * row) ^ 1).toByte)
      case section      => section
    }
    val circuit = Circuit(BN254, 2, 0, Seq.fill(3, 3)(Seq(1 -> one)))
    for (
      (ceremony, id, row, list) <- Seq(
        (bn.prepared, 2, 5, "in tau_g1"),
        (bn.prepared, 12, 10, "in lagrange_tau_g1"),
        (bn.prepared, 14, 4, "in lagrange_alpha_tau_g1"),
        (bn.unprepared, 5, 3, "beta_tau_g1")
      )
    ) {
      refusal(setup(circuit.bytes, damaged(ceremony, id, row))) should
        (include(s"row $row") and include(list) and include("not on the curve"))
    }
  }

  test("a ceremony with no contribution warns that none to the key can make up for it") {
    val folder = Files.createDirectory(newPath())
    json(folder, "ceremony new --curve bn254 --power 2 --out ptau")
    json(folder, s"groth16 setup --r1cs ${file(small.bytes)} --ptau ptau --out key")
      .get("warning")
      .asText should startWith("nobody has contributed to the .ptau file")
  }

  test("the command reports the key with its warning, and replaces one only if told to") {
    val folder = Files.createDirectory(newPath())
    val r1cs = file(small.bytes)
    val command = s"groth16 setup --r1cs $r1cs --ptau ${file(ptau(bn.prepared))} --out"
    Files.writeString(folder.resolve("key"), "old")
    run(folder, s"$command key")._1 shouldBe 2
    run(folder, s"$command $r1cs --overwrite")._1 shouldBe 2
    run(folder, s"$command new --curve bls12-381")._1 shouldBe 3

    val result = json(folder, s"$command key --overwrite")
    read(folder.resolve("key")) shouldBe hex(bn.key(small))
    Seq("n_constraints", "n_vars", "n_public", "power")
      .map(result.get(_).asInt) shouldBe Seq(2, 6, 1, 2)
    result.get("circuit_hash").asText shouldBe hashOf(bn.key(small))
    result.get("warning").asText should include("unsafe until someone has contributed")
  }
}
