package dev.zkspark.cluster

import dev.zkspark.api.Group.G1
import dev.zkspark.api.{MsmOptions, Table}
import dev.zkspark.cli.CommandLoop.Outcome
import dev.zkspark.cluster.Trap._
import dev.zkspark.testing.{Parquet, Terms}
import java.nio.file.{Files, Path}
import scala.jdk.CollectionConverters._

/** Two executors under conf/standalone.properties, and what can happen to them and their driver. */
@NeedsServers
class StandaloneSuite extends ApplicationSuite {
  override protected def newApplication(): Application =
    Application.onCluster(
      newPath(),
      Seq("--properties-file", Standalone.Settings) ++
        Application.conf("executor.cores=2", "task.resource.gpu.amount=0.5")
    )

  private def ends(outcome: Outcome) = outcome.attempts.map(_.end)

  test("doctor tests both executors") {
    val executors = json(application.run("doctor --device cpu")).get("executors").asScala.toSeq
    executors.map(_.get("host").asText).sorted shouldBe Standalone.Hosts
    all(executors.map(_.get("checks").asScala.map(_.asBoolean).toSet)) shouldBe Set(true)
  }

  test("both are given the one GPU, and doctor says for each that it is not there") {
    val outcome = application.run("doctor")
    (outcome.status, outcome.out) shouldBe (4, "")
    for (host <- Standalone.Hosts) outcome.err should include(s"$host, GPU ${Standalone.Gpu}: ")
  }

  test("a job that meets an unusable device names its host, once") {
    for (job <- Seq(msm(), keyedMsm(), fft())) {
      val outcome = application.run(job.command)
      outcome.status shouldBe 4
      outcome.err should fullyMatch regex "zkspark: executor \\d on 127.0.0.\\d: (?!executor).*\n"
    }
  }

  test("both work on one job") {
    val outcome = msm().succeed()
    outcome.attempts.map(_.executor).distinct should have size 2
    Seq("executors_used", "gpus_used").map(json(outcome).get(_).asInt) shouldBe Seq(2, 0)
  }

  test("both work on many Groth16 proofs, and on the shards of one") {
    for (job <- Seq(groth16Proofs(), groth16Proof())) {
      json(job.succeed()).get("executors_used").asInt shouldBe 2
    }
  }

  test("a read or write that fails once costs one task") {
    def others =
      Seq(fft(), kzg(), fk20(), prepare(), importRaw(), importBlobs(), exportRaw(), groth16Proofs())
    val reads = (msm() +: others).map(_ -> Read)
    val writes = (keyedMsm() +: others).map(_ -> Write)
    for ((job, event) <- reads ++ writes) withClue(s"$event in ${job.command}: ") {
      ends(job.survive(Trap(event, 1, Fail))).filter(_ != "Success") shouldBe
        Seq("ExceptionFailure")
    }
  }

  test("the driver catches a partial sum with one bit flipped") {
    val outcome = application.run(s"${msm().command} --device cpu", Trap(Result, 3, Damage))
    (outcome.status, outcome.out) shouldBe (1, "")
    outcome.err should include("a task returned a sum that is not on the curve")
  }

  test("an executor is killed in the middle of an MSM") {
    ends(msm().survive(Trap(Read, 3, Kill))) should contain("ExecutorLostFailure")
  }

  test("an executor that is killed while it proves costs only its own tasks") {
    for (job <- Seq(groth16Proofs(), groth16Proof())) {
      val outcome = job.survive(Trap(Read, 3, Kill))
      val (done, lost) = outcome.attempts.partition(_.end == "Success")
      lost.map(task => (task.end, task.executor)).distinct should matchPattern {
        case Seq(("ExecutorLostFailure", _)) =>
      }
      done.map(task => (task.stage, task.partition)).distinct should have size done.size
    }
  }

  test("an executor is killed in the middle of an FFT's shuffle, and its tiles are made again") {
    val outcome = fft().survive(Trap(Exchange, 3, Kill))
    ends(outcome) should contain("ExecutorLostFailure")
    val done = outcome.attempts.filter(_.end == "Success").map(task => (task.stage, task.partition))
    done.size should be > done.distinct.size
  }

  test("an executor is killed in the middle of a write") {
    for (job <- Seq(fft(), kzg(), prepare(), groth16Setup())) {
      ends(job.survive(Trap(Write, 1, Kill))) should contain("ExecutorLostFailure")
    }
  }

  // This ends the application, so it comes last.
  test("a driver that is killed as it commits leaves a refusal, and the old table aside") {
    val (out, old) = (newOutput(), Terms.random(G1, 4, seed = 1))
    Parquet.write(out, Seq(old.map(_.row)))
    val command = s"generate --group g1 --rows 8192 --out ${trapped(out)} --overwrite --device cpu"
    val outcome = application.run(command, Trap(Rename, 2, Kill))
    (outcome.status, outcome.out) shouldBe (KilledStatus, "")

    def sum(folder: Path) = zk.msm(Table.parquet(folder.toString), MsmOptions.of(G1)).hex
    for (folder <- Seq(out, out.getParent)) refusal(sum(folder)) should include("was stopped")
    Files.list(out).toList.asScala.filter(_.toString.endsWith("-old")).map(sum) shouldBe
      Seq(Terms.hex(G1, old))
  }
}
