package dev.zkspark.job.setup

import dev.zkspark.api.Output
import dev.zkspark.curve.Curve.{BLS12_381, BN254}
import dev.zkspark.curve.{Curve, Group}
import dev.zkspark.formats.Layouts.littleEndian
import dev.zkspark.formats.{InputFile, Ptau, R1cs}
import dev.zkspark.executor.{Cluster, DeviceChoice}
import dev.zkspark.testing.SparkSuite
import java.nio.file.{Files, Path}
import java.security.MessageDigest
import java.util.{HexFormat, OptionalLong}
import org.apache.spark.api.java.JavaSparkContext

/** Keys that snarkjs made. */
class SnarkjsSetupSuite extends SparkSuite {
  private def hex(bytes: Array[Byte]): String = HexFormat.of.formatHex(bytes)

  private def setup(r1cs: Path, ptau: Path): Array[Byte] = {
    val out = newPath()
    zk.groth16.setup(s"$r1cs", s"$ptau", Output.at(s"$out"))
    Files.readAllBytes(out)
  }

  test("Poseidon and the Hermez ceremony give the published key") {
    val ptau = sample("hermez-ptau/powersOfTau28_hez_final_08.ptau")
    assert(
      setup(sample("groth16-poseidon/bn254/circuit.r1cs"), ptau)
        .sameElements(Files.readAllBytes(sample("groth16-poseidon/bn254/circuit.zkey")))
    )
  }

  test("a key from before mid-2023 differs in its hash alone, which is the old form's") {
    val r1cs = sample("phase2-chain/circuit.r1cs")
    val ptau = sample("phase2-chain/powersOfTau28_hez_final_02.ptau")
    val context = JavaSparkContext.fromSparkContext(spark)
    val oldHash = new SetupJob(
      new Cluster(context, DeviceChoice.AUTO, OptionalLong.empty, (_: String) => ()),
      R1cs.read(InputFile.at(context, s"$r1cs")),
      Ptau.read(InputFile.at(context, s"$ptau"))
    ).lend(s"${newPath()}", _.oldHash)
    val key = setup(r1cs, ptau)
    hex(key.patch(key.length - 68, oldHash, 64)) shouldBe
      hex(Files.readAllBytes(sample("phase2-chain/circuit_0000.zkey")))
  }

  /** A prepared file in form only, which snarkjs does not check: each list repeats 7 points. */
  private def cyclic(curve: Curve, power: Int): Array[Byte] = {
    val size = 1 << power
    def list(id: Int, group: Group, count: Int) = {
      val cycle = KnownSetup.stored(group, (0 until 7).map(i => BigInt(id * id + i)))
      val body = new Array[Byte](cycle.length / 7 * count)
      (0 until body.length by cycle.length).foreach(cycle.copyToArray(body, _))
      id -> body
    }
    val groups = Seq(curve.g1, curve.g2, curve.g1, curve.g1)
    def lists(first: Int, longest: Int, others: Int) =
      groups.indices.map(i => list(first + i, groups(i), if (i == 0) longest else others))
    KnownSetup.ptau(
      Seq(1 -> KnownSetup.header(curve, power)) ++ lists(2, 2 * size - 1, size) ++
        Seq(list(6, curve.g2, 1), 7 -> littleEndian(0)) ++ lists(12, 4 * size - 1, 2 * size - 1)
    )
  }

  // Each digest is the SHA-256 of what snarkjs 0.7.6 wrote for the same two files.
  for (
    (name, curve, logDomain, power, digest) <- Seq(
      (
        "n - 1 differences",
        BN254,
        14,
        14,
        "268cd5c335981993868269d14a8e2561b0ca956d84c4f47d5a6c366e609e9e0e"
      ),
      (
        "n differences",
        BN254,
        15,
        16,
        "dbbb26e704a9095b68b135bb366fcab59d1d85f76a2028b571ab315dd9d34748"
      ),
      (
        "bytes past the last power",
        BN254,
        15,
        15,
        "f63e72a472acf3ed1c99827cb4fe234ac14f21e417ebebb71971c598fe407ce2"
      ),
      (
        "bytes past the last power",
        BLS12_381,
        15,
        15,
        "602e6f5f011ac850825f2461eec508407ee081b94e12a90fe98091be7b1e7969"
      )
    )
  ) test(s"a domain of 2^$logDomain in a ceremony of 2^$power on $curve hashes $name") {
    val few = Circuit.random(curve, wires = 9, publics = 2, rows = 6)
    val empty = Seq.fill(1 << logDomain - 1, 3)(Nil)
    val circuit = few.copy(constraints = few.constraints.patch(3, empty, 0))
    val (r1cs, ptau) =
      (Files.write(newPath(), circuit.bytes), Files.write(newPath(), cyclic(curve, power)))
    hex(MessageDigest.getInstance("SHA-256").digest(setup(r1cs, ptau))) shouldBe digest
  }
}
