package dev.zkspark.cuda;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.BasesSpec;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.Device;
import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.MsmSession;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Stash;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The back end on one NVIDIA card. */
public final class CudaBackend implements Backend {
  /**
   * Batches gain more from being large than from running together, so this few may fill the card.
   */
  private static final int FEWEST_BATCHES_AT_ONCE = 4;

  /** Enough memory for the smallest buffers of any MSM, beside as many bases as are allowed. */
  private static final int LEAST_MEBIBYTES = 32;

  private static final String FILLED = "other processes have filled this one";

  private final Card card;
  private final MemoryBudget budget;
  private final PinnedPool pinned = new PinnedPool();
  private final int taskSlots;

  private CudaBackend(Card card, long memoryBytes, int taskSlots) {
    this.card = card;
    this.taskSlots = taskSlots;
    budget = new MemoryBudget(new DeviceAllocator(), memoryBytes);
  }

  /**
   * Why there is no GPU to use, if there is none. JCuda is not loaded on a host without a driver. A
   * GPU that is present but does not work is reported by {@link #open} instead.
   */
  public static Optional<String> whyUnavailable() {
    // The platform comes first, as neither nvcc nor a driver would help there.
    return Platform.ofThisHost()
        .whyUnsupported()
        .or(
            () ->
                Card.hasKernels()
                    ? Driver.whyAbsent()
                    : Optional.of("this jar was built without nvcc, and has no GPU kernels"));
  }

  /**
   * Opens a card, or throws {@link DeviceUnusableException}.
   *
   * @param address as Spark assigned it, or null for the first card
   * @param memoryCap in bytes; by default, most of what is free
   * @param taskSlots how many sessions should be able to run at once
   */
  public static CudaBackend open(@Nullable String address, OptionalLong memoryCap, int taskSlots) {
    Optional<String> reason = whyUnavailable();
    if (reason.isPresent()) {
      throw new DeviceUnusableException(reason.get());
    }
    Driver.require();
    Card card = new Card(address);
    card.makeCurrent();
    long usable = new DeviceAllocator().spare();
    long memoryBytes = Math.min(usable, memoryCap.orElse(usable));
    if (memoryBytes < LEAST_MEBIBYTES << 20) {
      card.close();
      throw tooLittleMemory(usable < LEAST_MEBIBYTES << 20 ? FILLED : "raise --gpu-memory");
    }
    return new CudaBackend(card, memoryBytes, taskSlots);
  }

  @Override
  public Device device() {
    return Device.GPU;
  }

  @Override
  public DeviceReport report() {
    card.makeCurrent();
    return card.report();
  }

  @Override
  public MsmSession openMsm(MsmSpec spec) {
    return start(
        spec.points().group().curve(),
        workspace -> new CudaMsmSession(workspace, spec, share(taskSlots)));
  }

  @Override
  public BatchSession openBatch(PointSpec points, BatchSpec spec) {
    return start(
        points.group().curve(),
        workspace -> new CudaBatchSession(workspace, spec, points, null, batchShare()));
  }

  @Override
  public BatchSession openBatch(Bases bases, BatchSpec spec) {
    return start(
        bases.group().curve(),
        workspace -> new CudaBatchSession(workspace, spec, null, (CudaBases) bases, batchShare()));
  }

  @Override
  public VectorSession openVectors(VectorSpec spec) {
    return start(
        spec.curve(),
        workspace ->
            new CudaVectorSession(
                workspace, spec, spec.msmRows().isEmpty() ? share(taskSlots) : batchShare()));
  }

  @Override
  public long residentLimit() {
    card.makeCurrent();
    return Math.min(budget.residentLimit(), budget.obtainable() / 2);
  }

  @Override
  public int maxBases(Group group) {
    return (int) Math.min(PairRounds.MAX_POINTS, budget.residentLimit() / Sizes.affine(group));
  }

  @Override
  public List<BasesPlan> planBases(List<BasesSpec> sets, long room) {
    return Precomputation.share(sets, room);
  }

  @Override
  public BasesLoader loadBases(BasesPlan plan) {
    PointSpec points = plan.spec().points();
    return start(
        points.group().curve(),
        workspace ->
            new CudaBasesLoader(workspace, points, new CudaBases(workspace, plan), batchShare()));
  }

  @Override
  public MatrixLoader loadMatrix(Curve curve, int terms) {
    return start(curve, workspace -> new CudaMatrixLoader(workspace, terms));
  }

  @Override
  public Stash newStash(Curve curve, int size) {
    try (Workspace workspace = newWorkspace(curve)) {
      return new CudaStash(new ResidentBlock(workspace, (long) size * Fr.BYTES), size);
    }
  }

  @Override
  public void progression(Point first, Point step, byte[] out) {
    first.group().require(step.group());
    int count = (int) (out.length / Sizes.affine(first.group()));
    if (count == 0) {
      return;
    }
    try (Workspace workspace = newWorkspace(first.group().curve())) {
      Address bytes = workspace.allocate(arena -> arena.take(out.length));
      Kernel kernel = card.kernel(first.group(), "encodeProgression");
      workspace
          .compute()
          .launch(kernel, count, count, first.toJacobian(), step.toJacobian(), bytes);
      workspace.compute().download(bytes, out);
    }
  }

  @Override
  public void close() {
    card.makeCurrent();
    budget.close();
    pinned.close();
    card.close();
  }

  Card card() {
    return card;
  }

  Workspace newWorkspace(Curve curve) {
    return new Workspace(card, curve, budget, pinned, taskSlots == 1);
  }

  /** The session owns its workspace, unless it fails to start. */
  private <T> T start(Curve curve, Function<Workspace, T> session) {
    Workspace workspace = newWorkspace(curve);
    try {
      // Batches that fit in less would take hundreds of times as long, and look like a hang.
      long least = LEAST_MEBIBYTES << 20;
      if (budget.obtainable() < least || budget.sessionLimit() < least / 2) {
        throw tooLittleMemory(FILLED);
      }
      return session.apply(workspace);
    } catch (RuntimeException | Error e) {
      workspace.close();
      throw e;
    }
  }

  private static DeviceUnusableException tooLittleMemory(String cause) {
    return new DeviceUnusableException(
        "a GPU needs " + LEAST_MEBIBYTES + " MiB at least; " + cause);
  }

  private long share(int sessions) {
    return budget.sessionLimit() / sessions;
  }

  private long batchShare() {
    return share(Math.min(taskSlots, FEWEST_BATCHES_AT_ONCE));
  }
}
