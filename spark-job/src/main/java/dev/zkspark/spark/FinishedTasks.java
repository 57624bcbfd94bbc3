package dev.zkspark.spark;

import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Properties;
import java.util.Set;
import java.util.UUID;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.scheduler.StageInfo;
import org.jspecify.annotations.Nullable;

/**
 * Counts the finished tasks of the job that this thread is about to run through {@link Tasks}. Jobs
 * of other threads do not count, nor do those that Spark runs for a DataFrame's own shuffles.
 */
public final class FinishedTasks extends SparkListener implements AutoCloseable {
  /** Spark copies a thread's properties to the jobs that it starts. */
  private static final String OWNER = "zkspark.countedBy";

  private final SparkContext spark;
  private final String id = UUID.randomUUID().toString();
  private final Set<Integer> finished = new HashSet<>();
  private @Nullable StageInfo lastStage;

  /** Starts to count. The same thread must close this. */
  public FinishedTasks(SparkContext spark) {
    this.spark = spark;
    spark.setLocalProperty(OWNER, id);
    spark.addSparkListener(this);
  }

  /** The fraction of the job's partitions that are done, or 0 before it has started. */
  public synchronized double share() {
    return lastStage == null ? 0 : (double) finished.size() / Math.max(1, lastStage.numTasks());
  }

  @Override
  public synchronized void onJobStart(SparkListenerJobStart job) {
    Properties properties = job.properties();
    if (properties != null && id.equals(properties.get(OWNER)) && Stages.isNamed(properties)) {
      List<StageInfo> stages = Scala.list(job, "stageInfos");
      lastStage = stages.stream().max(Comparator.comparingInt(StageInfo::stageId)).orElse(null);
    }
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
    if (lastStage != null
        && task.stageId() == lastStage.stageId()
        && task.taskInfo().successful()) {
      finished.add(task.taskInfo().partitionId());
    }
  }

  @Override
  public void close() {
    spark.setLocalProperty(OWNER, null);
    Listeners.remove(spark, this);
  }
}
