package dev.zkspark.cuda;

import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.ScalarLayout;
import dev.zkspark.curve.Group;

/**
 * Queues the encoding of an array's elements.
 *
 * @param positions of the elements to take, or null for the first ones
 * @param bytes where they go, end to end
 */
record Encoder(Workspace workspace, Address positions, Address bytes) {
  void scalars(Address array, int rows, ScalarLayout layout) {
    Kernel kernel = workspace.scalarKernel("encodeScalars");
    workspace.compute().launch(kernel, rows, rows, array, positions, layout, bytes);
  }

  void points(Group group, Address array, int rows, PointLayout layout) {
    Kernel kernel = workspace.card().kernel(group, "encodePoints");
    workspace
        .compute()
        .launch(kernel, rows, rows, array, positions, layout, layout.bytes(group), bytes);
  }
}
