package dev.zkspark.job.kzg

import dev.zkspark.testing.Intercepted
import dev.zkspark.compute.Device
import dev.zkspark.cpu.CpuBackend
import dev.zkspark.executor.{Cluster, DeviceChoice, Placement}
import dev.zkspark.job.kzg.KzgRole._
import dev.zkspark.protocol.BlobTables
import dev.zkspark.testing.SparkSuite
import java.util.OptionalLong
import org.apache.spark.api.java.JavaSparkContext
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.Using

/** What a job computes and holds, which its output does not show. */
class WorkSuite extends SparkSuite {
  private lazy val cluster =
    new Cluster(new JavaSparkContext(spark), DeviceChoice.CPU, OptionalLong.empty, _ => ())
  private lazy val setup = CheckedSetup.read(cluster, Ckzg.file.toString)

  private def settings(products: KzgRole*) =
    new KzgSettings(
      products.asJava,
      Seq.empty[KzgRole].asJava,
      false,
      Map.empty[KzgRole, String].asJava,
      null
    )

  private def tables(blobs: Long, products: KzgRole*) =
    setup.tables(cluster, settings(products: _*), blobs)

  test("only the transforms and MSMs that the columns need are run, each once") {
    val cpu = new CpuBackend
    Using.resource(
      BlobTables
        .load(cpu, tables(1, COMMITMENT).verifier.powers, cpu.planBases(BlobTables.sets(false, 1)))
    ) { loaded =>
      def steps(products: KzgRole*) = {
        val calls = mutable.Buffer.empty[String]
        val backend = Intercepted { call =>
          calls += call.name
          call.make()
        }
        Using.resource(new Prover(backend, loaded, settings(products: _*), 1)) { prover =>
          val row = new BlobRow
          row.values.putAll(Map(BLOB -> Ckzg.zero.blob, Z -> Ckzg.sparse.z).asJava)
          prover.add(row)
          prover.finish()
        }
        (calls.count(_ == "transform"), calls.count(_ == "msm"))
      }
      steps(BLOB) shouldBe (0, 0)
      steps(CELLS) shouldBe (2, 0)
      steps(COMMITMENT, VERSIONED_HASH) shouldBe (1, 1)
      steps(PROOF, Y) shouldBe (1, 1)
      steps(COMMITMENT, VERSIONED_HASH, BLOB_PROOF) shouldBe (1, 2)
    }
  }

  test("only cell proofs get their tables, and a smaller job takes those of a larger one") {
    val large = tables(5000, CELL_PROOFS)
    val others = tables(1 << 20, Ckzg.Products.filter(_ != CELL_PROOFS): _*)
    (large.size.forCellProofs, others.size.forCellProofs) shouldBe (true, false)
    tables(10, COMMITMENT, CELL_PROOFS).shared.id shouldBe large.shared.id
    tables(50000, CELL_PROOFS).size.expectedBlobs should be > large.size.expectedBlobs
  }

  test("the batches of all of an executor's tasks fit a quarter of its heap") {
    val all = settings(Ckzg.Products: _*)
    val rowBytes = 128L * (2048 + 48)
    for (slots <- Seq(1, 16, 64, 256)) {
      val blobs = all.batchBlobs(new Placement(Device.GPU, Placement.NO_CAP, slots, true), true)
      blobs should be > 0
      slots * blobs * rowBytes should be <= Runtime.getRuntime.maxMemory / 4
    }
  }

  override def afterAll(): Unit = {
    setup.close()
    super.afterAll()
  }
}
