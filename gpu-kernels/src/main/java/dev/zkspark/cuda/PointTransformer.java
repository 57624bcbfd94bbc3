package dev.zkspark.cuda;

import dev.zkspark.compute.Order;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.Transform;
import dev.zkspark.curve.Group;

/** Transforms points stage by stage, in XYZZ coordinates: see fft/point_stages.cuh. */
final class PointTransformer {
  private static final int RADIX_4_PRODUCTS = 5;

  /**
   * From this size on, a constant factor such as 1 / n goes into the stages' twiddles, and costs no
   * multiplication for each point. In shorter transforms, too many warps would hold a first point.
   */
  private static final int LOG_SHORTEST_FOLDED = 8;

  /** Points that share an inversion, which costs as much as the rest of some forty points. */
  private static final int MOST_POINTS_IN_INVERSION = 32;

  private final Workspace workspace;
  private final Group group;
  private final Factors factors;
  private final PowerTable roots;
  private final Address work;
  private final Address products;

  /** {@code scratch} holds the points between the stages. */
  PointTransformer(VectorTools tools, Arena scratch, Group group, int rows) {
    this.group = group;
    workspace = tools.workspace();
    factors = tools.factors();
    roots = tools.pointRoots();
    work = scratch.take(rows * Sizes.xyzz(group));
    int radix4Products = Math.min(rows, mostRowsForRadix4()) / 4 * RADIX_4_PRODUCTS;
    products = scratch.take(Math.max(rows / 2, radix4Products) * Sizes.xyzz(group));
  }

  void transform(Transform transform, Address points) {
    Stream stream = workspace.compute();
    int rows = transform.rows();
    int logSize = transform.logSize();
    Scaling after = transform.after();
    boolean folded = after.isUniform() && logSize >= LOG_SHORTEST_FOLDED;
    byte[] factor = (folded ? after.constant() : after.constant().field().one()).toMontgomery();
    stream.launch(
        kernel("startTransform"),
        rows,
        rows,
        logSize,
        points,
        transform.inputOrder() == Order.BIT_REVERSED,
        factors.write(transform.before(), logSize, new Struct()),
        factor,
        work);
    runStages(transform, factor);
    if (!folded && !after.isNone()) {
      stream.launch(
          kernel("scaleOutput"),
          rows,
          rows,
          logSize,
          factors.write(after, logSize, new Struct()),
          work);
    }
    makeAffine(work, rows, logSize, transform.outputOrder(), points);
  }

  /** Converts XYZZ points, and arranges each run of 2^logSize in {@code order}. */
  void makeAffine(Address from, int rows, int logSize, Order order, Address points) {
    Kernel kernel = kernel("makeAffine");
    int threads =
        Math.max(
            Math.min(rows, kernel.residentThreads() / 4),
            Sizes.ceilDiv(rows, MOST_POINTS_IN_INVERSION));
    workspace
        .compute()
        .launch(kernel, threads, threads, rows, logSize, from, order == Order.BIT_REVERSED, points);
  }

  private void runStages(Transform transform, byte[] factor) {
    Stream stream = workspace.compute();
    int logSize = transform.logSize();
    Struct table = roots.powers(transform.root(), logSize).writeTo(new Struct());
    boolean few = transform.rows() <= mostRowsForRadix4();
    for (int logPart = 0; logPart < logSize; ) {
      // An odd stage goes first, where all its twiddles are one.
      int logRadix = few && (logSize - logPart) % 2 == 0 ? 2 : 1;
      int butterflies = transform.rows() >> logRadix;
      Struct stage = new Struct().add(butterflies, logSize, logPart, logRadix);
      stream.launchGrid(
          kernel("multiplyStage"),
          butterflies,
          logRadix == 1 ? 1 : RADIX_4_PRODUCTS,
          stage,
          table,
          factor,
          work,
          products);
      stream.launch(kernel("addStage"), butterflies, stage, products, work);
      logPart += logRadix;
    }
  }

  /** Radix 4 is faster while the card can run all the products of a stage at once. */
  private int mostRowsForRadix4() {
    return kernel("multiplyStage").residentThreads() / RADIX_4_PRODUCTS * 4;
  }

  private Kernel kernel(String name) {
    return workspace.card().kernel(group, name);
  }
}
