package dev.zkspark.job.doctor;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.DeviceFailureException;
import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.curve.Curve;
import dev.zkspark.executor.Placement;
import dev.zkspark.selftest.SelfTest;
import dev.zkspark.spark.Site;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The executor's side of a check-up. Tasks that share a device wait for the first of them. They
 * thereby hold their slots, and the remaining tasks go to other executors.
 */
record Visit(UUID id, Placement placement, List<Curve> curves) implements Serializable {
  private static final Map<List<Object>, Finding> FINDINGS = new ConcurrentHashMap<>();

  /** Tests the calling task's device, unless that has been done. */
  Finding run() {
    Site site = Site.here(placement.assignedAddress());
    return FINDINGS.computeIfAbsent(List.of(id, site), absent -> examine(site));
  }

  private Finding examine(Site site) {
    try {
      return placement.compute(backend -> test(site, backend));
    } catch (DeviceUnusableException | DeviceFailureException e) {
      return new Finding.Unusable(site, String.valueOf(e.getMessage()));
    }
  }

  /**
   * Runs the self-test on each curve. After the first curve, a check's name starts with the
   * curve's.
   */
  private Finding test(Site site, Backend backend) {
    DeviceReport device = backend.report();
    long start = System.nanoTime();
    Map<String, Boolean> checks = new LinkedHashMap<>();
    for (Curve curve : curves) {
      String prefix = curve == curves.get(0) ? "" : curve + "_";
      SelfTest.run(backend, curve).forEach((name, right) -> checks.put(prefix + name, right));
    }
    return new Finding.Tested(site, device, checks, System.nanoTime() - start);
  }
}
