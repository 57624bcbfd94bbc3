package dev.zkspark.cluster

import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import dev.zkspark.api.Group.G1
import dev.zkspark.cli.CommandLoop.Outcome
import dev.zkspark.curve.Curve.BN254
import dev.zkspark.job.fft.Definition
import dev.zkspark.job.fk20.Division
import dev.zkspark.job.kzg.Ckzg
import dev.zkspark.job.prepare.KnownCeremony
import dev.zkspark.job.prove.Trapdoor
import dev.zkspark.job.setup.{Circuit, KnownSetup}
import dev.zkspark.testing.{Parquet, SparkSuite, Terms}
import java.nio.file.{Files, Path}
import java.util.HexFormat

/** Gives a suite one [[Application]], and jobs for it whose answers are known. */
private[cluster] abstract class ApplicationSuite extends SparkSuite {
  private var started: Option[Application] = None
  private lazy val terms = Terms.random(G1, 96)
  private lazy val termTable = write(terms.map(_.row).grouped(8).toSeq: _*)

  protected def newApplication(): Application

  protected def application: Application = started.getOrElse {
    started = Some(newApplication())
    started.get
  }

  override def afterAll(): Unit = {
    started.foreach(_.close())
    super.afterAll()
  }

  protected def trapped(path: Any): String = s"${TrappedFileSystem.Scheme}:$path"

  /** A path in a folder of its own, so that leftovers show. */
  protected def newOutput(): Path = Files.createDirectories(newPath()).resolve("out")

  protected def names(folder: Path): Seq[String] = folder.toFile.list.toSeq.sorted

  protected def leftovers(out: Path): Seq[String] = names(out.getParent).diff(Seq("out"))

  protected def json(outcome: Outcome): JsonNode = {
    withClue(outcome.err)(outcome.status shouldBe 0)
    new ObjectMapper().readTree(outcome.out)
  }

  /** A command, and a check of what it gives. */
  protected final class Job(val command: String, check: JsonNode => Any) {
    def succeed(): Outcome = checked(application.run(s"$command --device cpu"))

    def survive(trap: Trap): Outcome = checked(application.run(s"$command --device cpu", trap))

    private def checked(outcome: Outcome): Outcome = {
      check(json(outcome))
      outcome
    }
  }

  protected def msm(): Job =
    new Job(
      s"msm --group g1 --input ${trapped(termTable)} --base-groups 6",
      _.get("result").asText shouldBe Terms.hex(G1, terms)
    )

  /** Two tables out of order, so that rows and partial sums are shuffled. */
  protected def keyedMsm(): Job = {
    val points = write(Terms.scattered(Terms.indexed(terms.map(_.pointRow)), 3): _*)
    val vectors = Seq(terms, terms.map(term => term.copy(scalar = Terms.R - 1 - term.scalar)))
    val rows = vectors.zipWithIndex.flatMap { case (vector, key) =>
      Terms.indexed(vector.map(_.scalarRow + ("key" -> key.toLong)))
    }
    val scalars = write(Terms.scattered(rows, 3): _*)
    writing(s"msm --group g1 --points $points --scalars $scalars --by key --base-groups 4") { out =>
      Parquet.read(out.toString).map(_.getBinary("point", 0).getBytes.toSeq) shouldBe
        vectors.map(Terms.sum(G1, _).toUncompressed.toSeq)
    }
  }

  /** Four stages of six tasks. */
  protected def fft(): Job = {
    val (plain, values) = (Definition(), Definition.random(256))
    writing(s"fft --input ${trapped(write(plain.rows(values)))} --partitions 6") { out =>
      Parquet.read(out.toString).map(plain.written) shouldBe plain.expected(values)
    }
  }

  /** Two files, each with a row to set aside. */
  protected def kzg(): Job = {
    val samples = Seq(Ckzg.sparse, Ckzg.constant)
    val bad = Map("blob" -> Ckzg.withElement(7, Terms.R))
    val blobs = write(samples.map(sample => Seq(bad, Map("blob" -> sample.blob))): _*)
    val rejects = newOutput()
    val options = s"--setup ${Ckzg.file} --emit commitment --rejects ${trapped(rejects)}"
    writing(s"kzg --input ${trapped(blobs)} $options") { out =>
      Parquet
        .read(out.toString)
        .map(row => HexFormat.of.formatHex(row.getBinary("commitment", 0).getBytes)) shouldBe
        samples.flatMap(_("commitment"))
      (Parquet.read(rejects.toString).size, leftovers(rejects)) shouldBe (samples.size, Seq())
    }
  }

  protected def fk20(): Job = {
    val polynomials = Seq(Definition.random(8, 1), Definition.random(8, 2))
    val (powers, input) = (write(Division.powerRows(6)), write(Division.rows(polynomials)))
    writing(s"fk20 --powers $powers --input ${trapped(input)} --by key --cell-size 2") { out =>
      Division.written(out.toString) shouldBe Division.expected(polynomials, 2, 7)
    }
  }

  protected def prepare(): Job = {
    val ceremony = new KnownCeremony(1)
    writing(s"prepare ptau ${trapped(Files.write(newPath(), ceremony.ptau.toArray))}") { out =>
      assert(KnownCeremony.read(out) == ceremony.preparedPtau)
    }
  }

  protected def groth16Setup(): Job = {
    val (known, circuit) = (new KnownSetup(BN254, 2), Circuit.random(BN254, 6, 1, 2))
    val files = Seq(circuit.bytes, KnownSetup.ptau(known.prepared)).map(Files.write(newPath(), _))
    writing(s"groth16 setup --r1cs ${trapped(files(0))} --ptau ${trapped(files(1))}") { out =>
      assert(Files.readAllBytes(out).sameElements(known.key(circuit)))
    }
  }

  /** Eight witnesses, of which the last is a reject. Only they pass the traps, and not the key. */
  protected def groth16Proofs(): Job = {
    val circuit = Trapdoor.chain(BN254, 4, 1)
    val (key, folder) = (Files.write(newPath(), circuit.zkey()), Files.createDirectory(newPath()))
    for (x <- 1 to 8) {
      val values = Trapdoor.witness(circuit, x)
      val saved = if (x < 8) values else values.updated(4, BigInt(0))
      Files.write(folder.resolve(s"$x.wtns"), circuit.wtns(saved))
    }
    val (r1cs, rejects) = (Files.write(newPath(), circuit.r1cs), newOutput())
    val options = s"--witnesses ${trapped(folder)} --r1cs $r1cs --rejects $rejects"
    writing(s"groth16 prove --zkey $key $options") { out =>
      val (rows, verifier) = (Parquet.read(s"$out"), zk.groth16.verifyingKey(s"$key"))
      rows.map(_.getString("name", 0)) shouldBe (1 to 7).map(x => s"$x.wtns")
      for ((row, x) <- rows.zip(1 to 7)) verifier.verifyJson(row.getString("proof", 0), s"[$x]")
      Parquet.read(s"$rejects").map(_.getString("reason", 0)) shouldBe
        Seq(s"the witness does not satisfy constraint 2 of $r1cs, counting from 0")
    }
  }

  /** One proof, with enough variables to spread: a shard for the matrices, and two for the rest. */
  protected def groth16Proof(): Job = {
    val (dense, stride) = (Trapdoor.chain(BN254, 6, 0), 512)
    val circuit = dense.spaced(stride)
    val values = Trapdoor.witness(dense, 5).flatMap(Seq.fill(stride)(_))
    val Seq(key, witness) = Seq(circuit.zkey(), circuit.wtns(values)).map(Files.write(newPath(), _))
    writing(s"groth16 prove --zkey $key --witness ${trapped(witness)}") { out =>
      zk.groth16.verifyingKey(s"$key").verify(s"$out/proof.json", s"$out/public.json")
    }
  }

  protected def importBlobs(): Job = {
    val file = Files.write(Files.createDirectory(newPath()).resolve("a.bin"), Ckzg.sparse.blob)
    writing(s"import blobs ${trapped(file.getParent)}") { out =>
      val blobs = Parquet.read(out.toString).map(_.getBinary("blob", 0).getBytes.toSeq)
      assert(blobs == Seq(Ckzg.sparse.blob.toSeq))
    }
  }

  protected def importRaw(): Job = {
    val file = Files.write(newPath(), terms.flatMap(term => Terms.bytes(term.scalar)).toArray)
    writing(s"import raw ${trapped(file)}") { out =>
      Parquet.read(out.toString).map(row => BigInt(1, row.getBinary("scalar", 0).getBytes)) shouldBe
        terms.map(_.scalar)
    }
  }

  protected def exportRaw(): Job =
    writing(s"export raw --input ${trapped(termTable)}") { out =>
      HexFormat.of.formatHex(Files.readAllBytes(out)) shouldBe
        terms.map(term => f"${term.scalar}%064x").mkString
    }

  private def writing(command: String)(check: Path => Any): Job = {
    val out = newOutput()
    new Job(
      s"$command --out ${trapped(out)}",
      _ => {
        leftovers(out) shouldBe empty
        check(out)
      }
    )
  }
}
