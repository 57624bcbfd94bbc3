package dev.zkspark.job.ceremony

import dev.zkspark.api.{ContributeOptions, Curve, Output, VerificationException, ZkSpark}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.formats.Layouts.littleEndian
import dev.zkspark.formats.{InputFile, Ptau, R1cs}
import dev.zkspark.job.bench.{CircuitFiles, SyntheticCircuit}
import dev.zkspark.job.setup.SetupJob
import java.io.{InterruptedIOException, OutputStream}
import java.net.URI
import java.nio.file.{Files, Path, Paths}
import java.util.OptionalLong
import org.apache.commons.io.output.ProxyOutputStream
import org.apache.hadoop.fs.permission.FsPermission
import org.apache.hadoop.fs.{RawLocalFileSystem, Path => HadoopPath}
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._

/** The second phase: each check of a key, with a key that fails it. */
class ZkeySuite extends CeremonyFiles {
  private lazy val ptau = prepared(contributed(started(Curve.BN254, 3), fresh))
  private lazy val r1cs = circuit(seed = 1)
  private lazy val initial = written(zk.groth16.setup(r1cs, s"$ptau", _))
  private lazy val zkey = Sections.read(added(added(initial, fresh), beacon))

  // Offsets in the header, and in the history, whose first record follows a hash and a count.
  private val (alpha, beta1, beta2, gamma, delta1, delta2) = (84, 148, 212, 340, 468, 532)
  private val (recordsDelta, s, qx, transcript) = (68, 132, 260, 388)

  private def circuit(seed: Int, logSize: Int = 3) = {
    val (folder, synthetic) = (newPath(), new SyntheticCircuit(g1.curve, logSize, 1, seed.toLong))
    CircuitFiles.write(new JavaSparkContext(spark), synthetic, 0, s"$folder")
    s"$folder/${CircuitFiles.R1CS}"
  }

  private def added(zkey: Path, options: ContributeOptions) =
    written(ceremonies.contributeZkey(s"$zkey", _, options))

  private def verify(zkey: String, circuit: String = r1cs) =
    ceremonies.verifyZkey(zkey, circuit, s"$ptau", defaults)

  private def flawOf(sections: Sections) = flaw(sections)(verify(_))

  test("a key verifies, and leaves no scratch files") {
    val scratch = Files.createDirectory(newPath())
    val result =
      ceremonies.verifyZkey(
        s"${file(zkey.bytes)}",
        r1cs,
        s"$ptau",
        defaults.withScratch(s"$scratch")
      )
    result.contributions.asScala.map(_.name) shouldBe Seq("first", "last")
    scratch.toFile.list shouldBe empty
  }

  test("a bad history interrupts the setup beside it, which leaves no scratch files") {
    spark.hadoopConfiguration.set("fs.faulty.impl", classOf[FaultyDisk].getName)
    val scratch = Files.createDirectory(newPath())
    val options = defaults.withScratch(s"faulty:$scratch")
    flaw(zkey.flipped(10, transcript))(ceremonies.verifyZkey(_, r1cs, s"$ptau", options)) should
      startWith("contribution 1")
    scratch.toFile.list shouldBe empty
  }

  test("a key that anyone can forge proofs under is valid, with a warning") {
    val (unsafe, said) = (started(Curve.BN254, 3), mutable.Buffer.empty[String])
    val audit = ZkSpark.builder(spark).messages(said += _).build().ceremonies
    def warnings(zkey: Path, ptau: Path) = {
      said.clear()
      audit.verifyZkey(s"$zkey", r1cs, s"$ptau", defaults)
      said.filter(_.contains("forge")).map(_.takeWhile(_ != ','))
    }
    warnings(initial, ptau) shouldBe Seq("nobody has contributed to the key")
    warnings(added(written(zk.groth16.setup(r1cs, s"$unsafe", _)), fresh), unsafe) shouldBe
      Seq("the ceremony's tau is 1")
  }

  test("each part of a record is checked") {
    val first = "contribution 1 (\"first\"): its "
    for (bad <- Seq(zkey.flipped(10, 0), zkey.doubled(10, s, g1), zkey.flipped(10, transcript))) {
      flawOf(bad) shouldBe s"${first}transcript is not the hash of the history before it"
    }
    flawOf(zkey.doubled(10, qx, g2)) shouldBe s"${first}proof of knowing delta fails"
    flawOf(zkey.doubled(10, recordsDelta, g1)) should startWith(s"${first}delta_g1 is not the prev")
    flawOf(zkey.flipped(10, -1)) should endWith("its key is not the one that its beacon gives")
  }

  test("each point of the header is checked") {
    flawOf(zkey.doubled(2, delta1, g1)) should endWith("not the one that its contributions give")
    flawOf(zkey.doubled(2, delta2, g2)) should endWith("have different values of delta")
    val points =
      Seq("alpha_g1" -> alpha, "beta_g1" -> beta1, "beta_g2" -> beta2, "gamma_g2" -> gamma)
    for ((name, offset) <- points) {
      flawOf(zkey.doubled(2, offset, if (name.endsWith("2")) g2 else g1)) shouldBe
        s"its $name is not the one that this ceremony gives"
    }
  }

  test("each list is checked") {
    val fixed = Seq(3 -> "ic", 4 -> "of coefficients", 5 -> "a", 6 -> "b_g1", 7 -> "b_g2")
    for ((id, name) <- fixed) {
      flawOf(zkey.flipped(id, -1)) shouldBe s"its list $name is not the circuit's"
    }
    flawOf(zkey.swapped(8, 1, g1)) shouldBe "its list l is not the circuit's, divided by delta"
    flawOf(zkey.doubled(9, 7 * 64, g1)) shouldBe "its list h is not the circuit's, divided by delta"
    refusal(
      verify(s"${file(zkey.flipped(9, 64).bytes)}")
    ) should include regex "row 1: .*curve.*in h"
    for (id <- Seq(8, 9)) {
      val short = file(zkey.updated(id)(_.drop(64)).bytes)
      refusal(verify(s"$short")) should include(s"section $id has")
    }
  }

  test("a key of another circuit fails") {
    flaw(zkey)(verify(_, circuit(seed = 2))) should startWith("its circuit hash is not")
    flaw(zkey)(verify(_, circuit(1, 2))) shouldBe "it has 8 variables, but the circuit has 4"
    val morePublic =
      zkey.patched(2, 76, littleEndian(2)).updated(3)(_ ++ zkey(8).take(64)).updated(8)(_.drop(64))
    flawOf(morePublic) shouldBe "it has 2 public signals, but the circuit has 1"
    val halved = zkey.patched(2, 80, littleEndian(4)).updated(9)(_.take(4 * 64))
    flawOf(halved) shouldBe "it has 4 rows, but the circuit has 8"
  }

  test("a contribution to a bad key writes nothing") {
    def refused(input: Sections) =
      refusedContribution(input)(ceremonies.contributeZkey(_, _, fresh))
    refused(zkey.doubled(2, delta2, g2)) should endWith("have different values of delta")
    refused(zkey.flipped(8, 64)) should include regex "input, row 1: .*curve.*in l"
  }

  test("what is verified is what was stored") {
    spark.hadoopConfiguration.set("fs.faulty.impl", classOf[FaultyDisk].getName)
    val (input, folder) = (file(zkey.bytes), Files.createDirectory(newPath()))
    def contribute() =
      ceremonies.contributeZkey(s"$input", Output.at(s"faulty:$folder/out"), beacon)
    def offsetOf(id: Int) = 24 + zkey.bodies.takeWhile(_._1 != id).map(12 + _._2.length).sum
    for ((id, symptom) <- Seq(5 -> "a was not copied", 9 -> "h was not divided")) {
      FaultyDisk.fault = _.patch(offsetOf(id), zkey(8).take(64), 64)
      intercept[VerificationException](contribute()).getMessage should include(s"its list $symptom")
      folder.toFile.list shouldBe empty
    }
    FaultyDisk.fault = identity
    contribute()
    Files.readAllBytes(folder.resolve("out")) shouldBe Files.readAllBytes(added(input, beacon))
  }

  test("a key may have the circuit hash from before mid-2023, and takes contributions with it") {
    val context = new JavaSparkContext(spark)
    val setup = new SetupJob(
      new Cluster(context, DeviceChoice.CPU, OptionalLong.empty, _ => ()),
      R1cs.read(InputFile.at(context, r1cs)),
      Ptau.read(InputFile.at(context, s"$ptau"))
    )
    val old = Sections.read(initial).patched(10, 0, setup.lend(s"${newPath()}", _.oldHash))
    old.bytes should not be Files.readAllBytes(initial)
    verify(s"${added(file(old.bytes), fresh)}").contributions should have size 1
  }

  test("a chain from before mid-2023 verifies, and its beacon is made again byte for byte") {
    def chain(name: String) = sample(s"phase2-chain/$name")
    val value = Array(0x12, 0x34, 0x56, 0x78, 0x90).map(_.toByte)
    val again = added(chain("circuit_0001.zkey"), fresh.withName("final").withBeacon(value, 10))
    Files.readAllBytes(again) shouldBe Files.readAllBytes(chain("circuit_final.zkey"))
    val (circuit, hermez) = (chain("circuit.r1cs"), chain("powersOfTau28_hez_final_02.ptau"))
    ceremonies
      .verifyZkey(s"$again", s"$circuit", s"$hermez", defaults)
      .contributions
      .size shouldBe 2
  }
}

/** Local files under the scheme "faulty", each of which is changed as it is closed. */
class FaultyDisk extends RawLocalFileSystem {
  override def getUri: URI = URI.create("faulty:///")

  /** As on HDFS, an interrupted thread cannot delete. */
  override def delete(path: HadoopPath, recursive: Boolean): Boolean =
    if (Thread.currentThread.isInterrupted) throw new InterruptedIOException
    else super.delete(path, recursive)

  override def createOutputStreamWithMode(
      path: HadoopPath,
      append: Boolean,
      permission: FsPermission
  ): OutputStream = new ProxyOutputStream(
    super.createOutputStreamWithMode(path, append, permission)
  ) {
    override def close(): Unit = {
      super.close()
      val file = Paths.get(path.toUri.getPath)
      Files.write(file, FaultyDisk.fault(Files.readAllBytes(file)))
    }
  }
}

object FaultyDisk {
  @volatile var fault: Array[Byte] => Array[Byte] = identity
}
