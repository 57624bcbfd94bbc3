package dev.zkspark.executor;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.NodeReport;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.api.records.ResourceInformation;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.spark.SparkContext;
import org.apache.spark.deploy.DeployMessages.MasterStateResponse;
import org.apache.spark.deploy.DeployMessages.RequestMasterState$;
import org.apache.spark.deploy.master.WorkerInfo;
import org.apache.spark.rpc.RpcAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.reflect.ClassTag$;

/** Asks a standalone master, or YARN, what machines it has. Spark does not tell an application. */
final class ClusterManager {
  private static final String STANDALONE = "spark://";
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** How long an answer is reused: a job asks several times, but machines come and go. */
  private static final Duration FRESH = Duration.ofMinutes(1);

  private final SparkContext spark;
  private @Nullable List<Machine> machines;
  private long askedAt;

  ClusterManager(SparkContext spark) {
    this.spark = spark;
  }

  /** The cluster's machines. Empty under other managers, such as Kubernetes, or with no answer. */
  synchronized List<Machine> machines() {
    if (machines == null || System.nanoTime() - askedAt > FRESH.toNanos()) {
      machines = askAll();
      askedAt = System.nanoTime();
    }
    return machines;
  }

  private List<Machine> askAll() {
    List<CompletableFuture<List<Machine>>> answers = new ArrayList<>();
    String master = spark.master();
    if (master.equals("yarn")) {
      answers.add(ask(() -> Yarn.nodes(spark)));
    } else if (master.startsWith(STANDALONE)) {
      // Of several masters, only the active one lists workers.
      for (String address : master.substring(STANDALONE.length()).split(",", -1)) {
        answers.add(ask(() -> workers(spark, RpcAddress.fromSparkURL(STANDALONE + address))));
      }
    }
    return answers.stream().flatMap(answer -> answer.join().stream()).toList();
  }

  /** Asks in the background. The answer is optional, so a failure or timeout gives no machines. */
  private static CompletableFuture<List<Machine>> ask(Callable<List<Machine>> question) {
    CompletableFuture<List<Machine>> answer = new CompletableFuture<>();
    Thread asker =
        new Thread(
            () -> {
              try {
                answer.complete(question.call());
              } catch (Exception e) {
                LoggerFactory.getLogger(ClusterManager.class).info("No list of machines", e);
                answer.complete(List.of());
              }
            });
    asker.setDaemon(true);
    asker.start();
    return answer.completeOnTimeout(List.of(), PATIENCE.toNanos(), TimeUnit.NANOSECONDS);
  }

  private static List<Machine> workers(SparkContext spark, RpcAddress master) {
    MasterStateResponse state =
        spark
            .env()
            .rpcEnv()
            .setupEndpointRef(master, "Master")
            .askSync(
                RequestMasterState$.MODULE$, ClassTag$.MODULE$.apply(MasterStateResponse.class));
    // The master lists a stopped worker for some minutes more, and its reply does not say which.
    return Stream.of(state.workers())
        .map(worker -> new Machine(worker.cores(), worker.memory(), gpus(worker)))
        .toList();
  }

  private static int gpus(WorkerInfo worker) {
    return worker.resourcesInfo().contains("gpu")
        ? worker.resourcesInfo().apply("gpu").addresses().length
        : 0;
  }

  /** A separate class, so that YARN's classes are loaded only when Spark runs on YARN. */
  private static final class Yarn {
    static List<Machine> nodes(SparkContext spark) throws IOException, YarnException {
      String gpu = spark.getConf().get("spark.yarn.resourceGpuDeviceName", "yarn.io/gpu");
      try (YarnClient yarn = YarnClient.createYarnClient()) {
        yarn.init(new YarnConfiguration(spark.hadoopConfiguration()));
        yarn.start();
        return yarn.getNodeReports(NodeState.RUNNING).stream()
            .map(NodeReport::getCapability)
            // By default YARN places containers without counting their cores.
            .map(node -> new Machine(Integer.MAX_VALUE, node.getMemorySize(), amount(node, gpu)))
            .toList();
      }
    }

    private static int amount(Resource node, String name) {
      return (int)
          Stream.of(node.getResources())
              .filter(resource -> resource.getName().equals(name))
              .mapToLong(ResourceInformation::getValue)
              .sum();
    }
  }
}
