package dev.zkspark.job.ceremony

import dev.zkspark.api.Curve
import dev.zkspark.compute.{Device, Transform}
import dev.zkspark.executor.Placement
import dev.zkspark.field.Fr
import dev.zkspark.formats.{Beacon, Hash, InputFile, Ptau}
import dev.zkspark.job.ceremony.Secrets.Factor
import dev.zkspark.protocol.Sampler
import dev.zkspark.storage.output.StagedOutput
import dev.zkspark.testing.Intercepted
import java.io.StringWriter
import java.nio.charset.StandardCharsets.ISO_8859_1
import java.nio.file.Files
import org.apache.commons.lang3.SerializationUtils
import org.apache.logging.log4j.core.Logger
import org.apache.logging.log4j.core.appender.WriterAppender
import org.apache.logging.log4j.{Level, LogManager}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.util.LongAccumulator
import scala.collection.mutable
import scala.jdk.CollectionConverters._
import scala.util.{Try, Using}

/** Where a contribution's secret goes, as a back end that records its calls sees it. */
class SecretSuite extends CeremonyFiles {
  private lazy val start = started(Curve.BN254, 1)

  /** Each secret that the back end was given: the object itself, and a copy. */
  private final class Run(task: ContributionTask, failing: String = "") {
    val calls = mutable.Buffer.empty[String]
    val secrets = mutable.Buffer.empty[(Fr, Fr)]
    val result: Try[ContributionTask.Done] = Try(task.run(Intercepted { call =>
      calls += call.name
      call.arguments.collect { case transform: Transform =>
        for (secret <- Seq(transform.before.constant, transform.before.perLine)) {
          secrets += secret -> secret.add(secret.field.zero)
        }
      }
      if (call.name == failing) throw new IllegalStateException else call.make()
    }))
  }

  private def withTask(use: ContributionTask => Any): Unit = {
    val context = new JavaSparkContext(spark)
    val list = Ptau.read(InputFile.at(context, s"$start")).powers.alphaTauG1
    Using.resource(StagedOutput.prepareFile(context, s"${newPath()}", false, Nil.asJava)) { out =>
      val parts =
        Seq[ContributionTask.Part](new ContributionTask.Scaled(list, Factor.ALPHA, Factor.TAU))
      val recipe = new Secrets.Recipe(g1.curve, 3, SecretSuite.Transcript, null)
      val cpu = new Placement(Device.CPU, Placement.NO_CAP, 1, true)
      val done: LongAccumulator = spark.longAccumulator
      use(new ContributionTask(parts.asJava, recipe, new Array(64), cpu, out.parts, done))
    }
  }

  /**
   * In either byte order, as Java's serializer writes its words, in Montgomery form, or as text.
   */
  private def shows(secret: Fr, bytes: Array[Byte]): Boolean = {
    val plain = secret.toBigEndian
    val forms = Seq(plain.takeRight(8), plain.reverse, secret.toMontgomery)
    val texts = forms.flatMap(form => Seq(new String(form, ISO_8859_1), hex(form)))
    (texts :+ secret.toBigInteger.toString).exists(new String(bytes, ISO_8859_1).contains)
  }

  test("a task draws its own secrets, and neither it nor its result holds them") {
    withTask { task =>
      val runs = Seq.fill(2)(new Run(task))
      val secrets = runs.flatMap(_.secrets.map(_._2))
      secrets.distinct should have size 4
      assert(shows(secrets.head, SerializationUtils.serialize(secrets.head)))
      for (secret <- secrets; sent <- task +: runs.map(_.result.get)) {
        assert(!shows(secret, SerializationUtils.serialize(sent.asInstanceOf[Serializable])))
      }
    }
  }

  test("secrets and sessions are wiped, even after a failure") {
    for (failing <- Seq("", "transform")) withTask { task =>
      val run = new Run(task, failing)
      run.result.isSuccess shouldBe failing.isEmpty
      run.secrets.map { case (secret, copy) => (secret.isZero, copy.isZero) } shouldBe
        Seq.fill(2)((true, false))
      run.calls.takeRight(2) shouldBe Seq("wipe", "close")
    }
  }

  test("no log or output shows a secret") {
    // A beacon takes the same path as a fresh secret, and tells the test what to look for.
    val sampler = Sampler.seeded(new Beacon("0102", 10).seed(_ => ()))
    val log = new StringWriter
    val appender = WriterAppender.createAppender(null, null, log, "all", false, false)
    val root = LogManager.getRootLogger.asInstanceOf[Logger]
    val (level, others) = (root.getLevel, root.getAppenders.values.asScala.toList)
    appender.start()
    others.foreach(root.removeAppender)
    root.addAppender(appender)
    spark.setLogLevel(Level.TRACE.name)
    val out =
      try contributed(start, beacon)
      finally {
        spark.setLogLevel(level.name)
        root.removeAppender(appender)
        others.foreach(root.addAppender)
      }
    log.toString should include("multiply by the secrets")
    val secrets = Seq.fill(3)(sampler.scalar(g1.curve.scalars))
    val tau = Ptau.read(InputFile.at(new JavaSparkContext(spark), s"$out")).powers.tauG1
    tau.point(1) shouldBe tau.point(0).multiply(secrets.head)
    for (
      secret <- secrets; bytes <- Seq(log.toString.getBytes(ISO_8859_1), Files.readAllBytes(out))
    ) {
      assert(!shows(secret, bytes))
    }
  }
}

object SecretSuite {
  private val Transcript: Secrets.Transcript = (_, s, sx) => new Hash().add(s).add(sx).finish
}
