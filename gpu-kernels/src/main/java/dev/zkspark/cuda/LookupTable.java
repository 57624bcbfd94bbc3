package dev.zkspark.cuda;

import dev.zkspark.compute.Windows;
import dev.zkspark.curve.Group;

/** Every multiple of some bases that a digit can ask for: see msm/lookup.cuh. */
record LookupTable(Group group, Address entries, int size, int bits) {
  /** Queues the filling, from the windows' tables. */
  void fill(Workspace workspace, Address shiftedPoints) {
    Kernel kernel = workspace.card().kernel(group, "fillLookupTable");
    workspace.compute().launch(kernel, size * Windows.total(bits), struct(), shiftedPoints);
  }

  /** Queues the sums of each run of scalars, which come in XYZZ coordinates. */
  void sums(Workspace workspace, Digits digits, int runs, int sumsInRun, Address sums) {
    Kernel kernel = workspace.card().kernel(group, "lookUpSums");
    Struct source = new Struct().add(digits.words()).add(digits.stride());
    workspace.compute().launch(kernel, runs * sumsInRun, runs, sumsInRun, struct(), source, sums);
  }

  private Struct struct() {
    return new Struct().add(entries).add(size, Windows.total(bits), bits);
  }
}
