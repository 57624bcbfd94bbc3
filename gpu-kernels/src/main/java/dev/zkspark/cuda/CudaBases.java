package dev.zkspark.cuda;

import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.curve.Group;
import java.util.Optional;
import java.util.OptionalInt;

/** Affine points on the card, followed by the tables of their {@link Precomputation}. */
final class CudaBases implements Bases {
  private final Card card;

  private final Group group;
  private final int size;
  private final int sums;
  private final Precomputation plan;
  private final ResidentBlock block;

  CudaBases(Workspace workspace, BasesPlan granted) {
    BasesSpec spec = granted.spec();
    group = spec.group();
    size = spec.count();
    sums = spec.sums();
    card = workspace.card();

    // Other processes may have filled the card since the plan was made.
    plan =
        Precomputation.cheapest(spec, Math.min(granted.bytes(), workspace.budget().residentRoom()));
    block = new ResidentBlock(workspace, plan.bytes(spec));
  }

  @Override
  public Group group() {
    return group;
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public int sums() {
    return sums;
  }

  Address points() {
    return block.start();
  }

  OptionalInt tableBits() {
    return plan.equals(Precomputation.NONE) ? OptionalInt.empty() : OptionalInt.of(plan.bits());
  }

  Optional<LookupTable> lookupTable() {
    return plan.lookUp()
        ? Optional.of(new LookupTable(group, table(plan.tables()), size, plan.bits()))
        : Optional.empty();
  }

  /** Derives the tables, once the points are in place. */
  void precompute(Workspace workspace) {
    Kernel shift = card.kernel(group, "shiftPoints");
    for (int window = 1; window < plan.tables(); window++) {
      workspace.compute().launch(shift, size, size, table(window - 1), plan.bits(), table(window));
    }
    lookupTable().ifPresent(table -> table.fill(workspace, points()));
  }

  @Override
  public void close() {
    block.close();
  }

  private Address table(int window) {
    return points().plus((long) window * size * Sizes.affine(group));
  }
}
