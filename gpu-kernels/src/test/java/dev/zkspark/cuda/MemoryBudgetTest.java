package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.DeviceUnusableException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class MemoryBudgetTest {
  private static final long CAP = 1000;

  private final FakeCard card = new FakeCard();
  private final MemoryBudget budget = new MemoryBudget(card, CAP);

  private static final class FakeCard implements MemoryBudget.Allocator {
    final Map<Address, Long> blocks = new HashMap<>();
    long size = 10 * CAP;
    long peak;
    int allocations;

    long used() {
      return blocks.values().stream().mapToLong(Long::longValue).sum();
    }

    @Override
    public Optional<Address> allocate(long bytes) {
      if (used() + bytes > size) {
        return Optional.empty();
      }
      Address start = new Address(++allocations);
      blocks.put(start, bytes);
      peak = Math.max(peak, used());
      return Optional.of(start);
    }

    @Override
    public void free(Address start) {
      assertNotNull(blocks.remove(start));
    }

    @Override
    public long spare() {
      return size - used();
    }
  }

  @Test
  void reusesAReturnedBlock() {
    for (int session = 0; session < 10; session++) {
      budget.release(budget.acquire(400, false));
    }
    assertEquals(1, card.allocations);
  }

  @Test
  void neverHoldsMoreThanItsCapAndFreesEverything() {
    Random random = new Random(1);
    Deque<MemoryBudget.Block> held = new ArrayDeque<>();
    for (int step = 0; step < 1000; step++) {
      if (held.size() == 3) {
        budget.release(held.removeFirst());
      }
      boolean resident = step % 7 == 0;
      held.add(budget.acquire(1 + random.nextInt(290), resident));
    }
    held.forEach(budget::release);
    budget.close();
    assertTrue(card.peak <= CAP, "peak " + card.peak);
    assertEquals(0, card.used());
  }

  @Test
  void aSessionWaitsForAnotherToEnd() throws Exception {
    MemoryBudget.Block first = budget.acquire(700, false);
    CompletableFuture<MemoryBudget.Block> second = new CompletableFuture<>();
    Thread waiter = new Thread(() -> second.complete(budget.acquire(500, false)));
    waiter.start();
    while (waiter.isAlive() && waiter.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertFalse(second.isDone());
    budget.release(first);
    assertEquals(500, second.get().bytes());
    assertEquals(700, card.peak);
  }

  @Test
  void refusesWhatCanNeverFit() {
    budget.acquire(400, true);
    Exception refusal =
        assertThrows(DeviceUnusableException.class, () -> budget.acquire(601, false));
    assertTrue(refusal.getMessage().contains("--gpu-memory"));
    assertThrows(DeviceUnusableException.class, () -> budget.acquire(101, true));
  }

  @Test
  void offersLessWhileAnotherProcessFillsTheCard() {
    budget.release(budget.acquire(100, false));
    budget.acquire(50, true);
    card.size = 400;
    assertEquals(350, budget.sessionLimit());
    assertEquals(150, budget.residentRoom());
    card.size = 10 * CAP;
    assertEquals(CAP - 50, budget.sessionLimit());
  }

  @Test
  void givesUpIdleBlocksBeforeBlamingAnotherProcess() {
    card.size = 500;
    budget.release(budget.acquire(300, false));
    budget.release(budget.acquire(450, false));
    Exception refusal =
        assertThrows(DeviceUnusableException.class, () -> budget.acquire(501, false));
    assertTrue(refusal.getMessage().contains("another process"));
  }
}
