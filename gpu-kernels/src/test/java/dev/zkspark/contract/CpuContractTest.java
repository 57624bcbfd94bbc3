package dev.zkspark.contract;

import dev.zkspark.compute.Backend;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.curve.Group;
import java.util.List;

class CpuContractTest extends BackendContract {
  private final Backend backend = new CpuBackend();

  @Override
  Backend backend() {
    return backend;
  }

  @Override
  ArithmeticProbe probe() {
    return new CpuProbe();
  }

  /** Where the subgroup check starts to deal points into buckets, and a full staging column. */
  @Override
  List<Integer> thresholds(Group group) {
    return List.of(512, 16_384 / group.degree());
  }

  /** One network serves every size. Scalars fill several pages and staging columns. */
  @Override
  int largestLogSize(Kind kind) {
    return kind.isScalars() ? 15 : 6;
  }
}
