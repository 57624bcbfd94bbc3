package dev.zkspark.cuda;

/** Memory that outlives the session that took it, until it is closed. */
final class ResidentBlock implements AutoCloseable {
  private final Card card;
  private final MemoryBudget budget;
  private final MemoryBudget.Block block;
  private boolean closed;

  ResidentBlock(Workspace workspace, long bytes) {
    card = workspace.card();
    budget = workspace.budget();
    // The driver allocates no empty block.
    block = budget.acquire(Math.max(1, bytes), true);
  }

  Address start() {
    return block.start();
  }

  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      card.makeCurrent();
      budget.release(block);
    }
  }
}
