package dev.zkspark.api

import dev.zkspark.api.Group.G1
import dev.zkspark.curve
import dev.zkspark.job.bench.{CircuitFiles, SyntheticCircuit}
import dev.zkspark.job.kzg.Ckzg
import dev.zkspark.testing.Terms
import java.io.{ByteArrayOutputStream, PrintStream}
import java.net.URLClassLoader
import java.nio.file.{Files, Path, Paths}
import javax.tools.ToolProvider
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.sql.{Row, SparkSession}
import scala.util.Using

/** Runs the examples of docs/api.md, with a folder of its own in place of /data. */
class ApiPageSuite extends FrameSuite {
  private lazy val data: Path = Files.createDirectory(newPath())
  private def at(name: String) = data.resolve(name).toString

  private def blocks(language: String): Seq[String] =
    s"(?s)```$language\n(.*?)```".r
      .findAllMatchIn(Files.readString(Paths.get("../docs/api.md")))
      .map(_.group(1))
      .toSeq

  private def contains(file: String, block: String) =
    Files.readString(Paths.get(file)).replaceAll("\\s+", " ") should
      include(block.replaceAll("\\s+", " "))

  private def writeInputs(): Unit = {
    points(terms).write.parquet(at("srs"))
    val coefficients = Seq(Row("a", 0, 1), Row("a", 1, 2), Row("b", 0, 9))
    frame("poly string, index int, value int", coefficients).write.parquet(at("coefficients"))
    val blobs = Seq(Row(Ckzg.sparse.blob), Row(new Array[Byte](3)))
    frame("blob binary", blobs, 1).write.parquet(at("blobs"))
    Files.copy(Ckzg.file, data.resolve("trusted_setup.txt"))

    val circuit = new SyntheticCircuit(curve.Curve.BN254, 3, 1, 1)
    CircuitFiles.write(JavaSparkContext.fromSparkContext(spark), circuit, 2, at("witnesses"))
    Files.move(data.resolve(s"witnesses/${CircuitFiles.R1CS}"), data.resolve("circuit.r1cs"))
    Files.move(
      data.resolve(s"witnesses/${CircuitFiles.witnessName(0)}"),
      data.resolve("witnesses/a.wtns")
    )
  }

  /** What the Java examples print, as one program. */
  private lazy val printed: String = {
    writeInputs()
    val body = blocks("java").mkString.replace("/data/", s"$data/").replace("System.out", "out")
    val source = Files.writeString(
      data.resolve("Page.java"),
      s"""import dev.zkspark.api.*;
         import org.apache.spark.sql.*;
         public class Page {
           public static void run(SparkSession spark, java.io.PrintStream out) { $body }
         }"""
    )
    val (errors, out) = (new ByteArrayOutputStream, new ByteArrayOutputStream)
    val status =
      ToolProvider.getSystemJavaCompiler.run(null, null, errors, "-proc:none", s"$source")
    assert(status == 0, errors)
    Using.resource(new URLClassLoader(Array(data.toUri.toURL), getClass.getClassLoader)) {
      _.loadClass("Page")
        .getMethod("run", classOf[SparkSession], classOf[PrintStream])
        .invoke(null, session, new PrintStream(out))
    }
    out.toString
  }

  test("the Java examples print what the page says") {
    blocks("java") should not be empty
    printed shouldBe blocks("text").mkString
    printed should startWith(Terms.hex(G1, Seq(terms.head.copy(logarithm = 1, scalar = 5))))
    rows(session.read.parquet(at("commitments"))) should contain theSameElementsAs Seq(
      Seq("a", sum(Seq(terms(0).copy(scalar = 1), terms(1).copy(scalar = 2)))),
      Seq("b", sum(Seq(terms(0).copy(scalar = 9))))
    )
  }

  test("the Scala example is this code") {
    val spark = session
    val zk = ZkSpark.on(spark)
    val coefficients = spark.sql("VALUES (0, 2), (1, 3) AS terms(index, scalar)")
    val options = FftOptions.overScalars.verify(true).build
    val values = Using.resource(zk.fft(Table.of(coefficients), options))(_.dataFrame.collect())

    values.map(row => BigInt(1, row.getAs[Array[Byte]]("scalar"))) shouldBe
      Seq[BigInt](5, Terms.R - 1)
    blocks("scala") should have size 1
    contains("src/test/scala/dev/zkspark/api/ApiPageSuite.scala", blocks("scala").head)
  }

  test("the dependency is that of the example project") {
    contains("../examples/maven/pom.xml", blocks("xml").head)
  }

  test("the results of jobs on the page's files print their facts, and nothing else") {
    printed should not be empty
    def shown(result: Any) = result.toString.replaceAll("JobStats\\[[^]]*]", "...")
    def out = Output.at(newPath().toString)

    val beacon = ContributeOptions.defaults.withName("a\n").withBeacon(Array[Byte](7), 10)
    val ceremony = zk.ceremonies.contributePtau(at("0.ptau"), out, beacon)
    shown(ceremony) shouldBe "CeremonyResult[power=3, contributions=[Contribution[name=\"a\\n\"," +
      s" hash=${ceremony.contributions.get(0).hash}, beacon=0x07]], stats=...]"
    val prepared =
      zk.ceremonies.preparePtau(at("1.ptau"), out, PrepareOptions.defaults.withPower(1))
    shown(prepared) shouldBe
      s"PrepareResult[power=1, blocks=${prepared.blocks}, resumedBlocks=0, warnings=[], stats=...]"

    val setup = zk.groth16.setup(at("circuit.r1cs"), at("1.ptau"), out)
    shown(setup) shouldBe "SetupResult[constraints=6, variables=8, publicSignals=1, power=3," +
      s" circuitHash=${setup.circuitHash}, stats=...]"
    val zkey = at("1.zkey")
    shown(zk.groth16.verifyingKey(zkey)) shouldBe
      s"VerifyingKey[file=$zkey, curve=bn254, publicSignals=1]"
    Using.resource(zk.groth16.open(zkey)) { key =>
      shown(key) shouldBe s"ProvingKey[file=$zkey, curve=bn254, variables=8, publicSignals=1]"
      shown(key.proveAll(at("witnesses/a.*"), out)) shouldBe
        "ProofsResult[rejected=0, skipped=0, stats=...]"
    }
    val witness = zk.formats.importFrom(at("witnesses/a.wtns"), out, ImportOptions.of(Format.WTNS))
    shown(witness) shouldBe "ImportResult[header={n_vars=8}, tables={witness=8}, stats=...]"

    val (kzg, copy) = (Ckzg.setup(spark), KzgOptions.emit(KzgColumn.BLOB).build)
    shown(kzg) shouldBe s"KzgSetup[file=${Ckzg.file}]"
    shown(zk.proofs.kzg(kzg, Table.parquet(at("blobs")), out, out, copy)) shouldBe
      "KzgResult[rejected=1, unchecked=0, stats=...]"
  }
}
