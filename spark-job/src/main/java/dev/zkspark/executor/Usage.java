package dev.zkspark.executor;

import dev.zkspark.compute.Device;
import dev.zkspark.spark.Site;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** A number of executors, and of their GPUs. A card that two executors share counts for each. */
public record Usage(int executors, int gpus) {
  /** Counts the executors and GPUs among the {@code sites} where tasks ran. */
  public static Usage of(Device device, Set<Site> sites) {
    int executors = (int) sites.stream().map(Site::executor).distinct().count();
    return new Usage(executors, device == Device.GPU ? sites.size() : 0);
  }

  /** Finds a GPU that two sites share, by UUID only: each container has its own GPU number 0. */
  static Optional<String> sharedCard(Set<Site> sites) {
    Set<String> seen = new HashSet<>();
    return sites.stream()
        .map(site -> site.address() + " on " + site.host())
        .filter(card -> card.matches("(GPU|MIG)-.*") && !seen.add(card))
        .findFirst();
  }

  /** Whether this has at least as many executors and GPUs as {@code other}. */
  public boolean covers(Usage other) {
    return executors >= other.executors && gpus >= other.gpus;
  }

  /** A warning if the job used fewer executors or GPUs than were {@code available}. */
  Optional<String> idleOf(Usage available) {
    if (covers(available)) {
      return Optional.empty();
    }
    String ofGpus = available.gpus == 0 ? "" : " and %d of %d GPUs".formatted(gpus, available.gpus);
    return Optional.of(
        "the job used %d of %d executors%s; it was too small to divide among more, or the others"
                .formatted(executors, available.executors, ofGpus)
            + " were not free in time");
  }
}
