package dev.zkspark.api

import dev.zkspark.job.kzg.Ckzg
import java.util.concurrent.{Semaphore, TimeUnit}
import org.apache.spark.TaskContext
import org.apache.spark.sql.{DataFrame, Row}

class FrameProgressSuite extends FrameSuite {

  /** The last of four partitions waits until progress shows that the other three are done. */
  private def showsThreeQuarters(work: String, data: DataFrame)(job: (ZkSpark, Table) => Any) = {
    FrameProgressSuite.shown.drainPermits()
    val held = data.repartition(4).rdd.mapPartitions { rows =>
      if (TaskContext.getPartitionId() == 3) {
        require(FrameProgressSuite.shown.tryAcquire(1, TimeUnit.MINUTES), "no progress was shown")
      }
      rows
    }
    val watched = ZkSpark
      .builder(session)
      .progress((name, share) =>
        if (name == work && share == 0.75) FrameProgressSuite.shown.release()
      )
      .build
    withoutFailedTasks(job(watched, Table.of(session.createDataFrame(held, data.schema))))
  }

  test("caching a DataFrame shows the share of its partitions") {
    showsThreeQuarters("caching the DataFrame of scalars", scalars(terms.map(_.scalar))) {
      _.msm(Table.of(points(terms)), _, g1)
    }
  }

  test("so does kzg, to a DataFrame and to a table") {
    val blobs = frame("blob binary", Seq.fill(4)(Row(Ckzg.zero.blob)))
    val (setup, options) = (Ckzg.setup(spark), KzgOptions.emit(KzgColumn.BLOB).build)
    showsThreeQuarters("kzg", blobs)(_.proofs.kzg(setup, _, options).close())
    val out = Output.parquet(newPath().toString)
    showsThreeQuarters("kzg", blobs)(_.proofs.kzg(setup, _, out, options))
  }
}

private object FrameProgressSuite {
  val shown = new Semaphore(0)
}
