package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BatchSession;
import dev.zkspark.compute.BatchSpec;
import dev.zkspark.compute.DeviceReport;
import dev.zkspark.compute.DeviceUnusableException;
import dev.zkspark.compute.MsmSpec;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointSpec;
import dev.zkspark.compute.Windows;
import dev.zkspark.cuda.CudaBackend;
import dev.zkspark.cuda.CudaProbe;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.curve.Point;
import dev.zkspark.protocol.Fk20;
import dev.zkspark.selftest.SelfTest;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Random;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.ChaCha20ParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@ExtendWith(NeedsGpu.class)
class GpuContractTest extends BackendContract {
  private static final int TASK_SLOTS = 8;

  /** A back end keeps the memory that it has used, so each must leave room for the others. */
  private static final long SHARED_BYTES = 40L << 30;

  private static final long ALONE_BYTES = 8L << 30;

  private CudaBackend backend;
  private CudaBackend alone;
  private CudaBackend starved;

  /** Opened late, because JUnit makes an instance before it decides to skip the class. */
  @Override
  synchronized CudaBackend backend() {
    if (backend == null) {
      backend = CudaBackend.open(null, OptionalLong.of(SHARED_BYTES), TASK_SLOTS);
      alone = CudaBackend.open(null, OptionalLong.of(ALONE_BYTES), 1);
      starved = CudaBackend.open(null, OptionalLong.of(MemoryCapContract.CAP_BYTES), TASK_SLOTS);
    }
    return backend;
  }

  @Override
  CudaProbe probe() {
    return new CudaProbe(backend());
  }

  /** A block of threads, the bucketed subgroup check, a full staging column, and a full chunk. */
  @Override
  List<Integer> thresholds(Group group) {
    return List.of(128, 1 << 14, 1 << 15, 1 << 20);
  }

  /** Scalars take a third pass from 2^21, and points change their radix near 2^14. */
  @Override
  int largestLogSize(Kind kind) {
    return kind.isScalars() ? 22 : 16;
  }

  @AfterAll
  void closeBackends() {
    backend().close();
    alone.close();
    starved.close();
  }

  @EachCurve
  void theSubgroupChecksDigitsAreChaCha20(Curve curve) throws GeneralSecurityException {
    int blocks = 200;
    byte[] key = new byte[32];
    new Random(1).nextBytes(key);
    Cipher cipher = Cipher.getInstance("ChaCha20");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(key, "ChaCha20"),
        new ChaCha20ParameterSpec(new byte[12], 0));
    byte[] expected = cipher.doFinal(new byte[64 * blocks]);
    byte[] actual = probe().keyStream(curve, key, blocks);
    for (int block = 0; block < blocks; block++) {
      assertArrayEquals(
          Arrays.copyOfRange(expected, 64 * block, 64 * block + 32),
          Arrays.copyOfRange(actual, 32 * block, 32 * block + 32));
    }
  }

  @Test
  void theSelfTestRunsEveryKernel() throws IOException {
    try (CudaBackend fresh = CudaBackend.open(null, OptionalLong.of(1 << 30), 1)) {
      Set<List<String>> kernels = new HashSet<>();
      for (Curve curve : Cases.curves()) {
        SelfTest.run(fresh, curve);
        kernels.addAll(CudaProbe.kernelsInSources(curve));
      }
      assertTrue(kernels.removeAll(new CudaProbe(fresh).kernelsUsed()));
      assertEquals(Set.of(), kernels);
    }
  }

  @Test
  void findsTheCardByEachOfItsAddresses() {
    DeviceReport first = backend().report();
    assertTrue(first.name().matches("\\p{Print}+") && first.memoryBytes() > first.freeBytes());
    for (String address : List.of("0", first.uuid())) {
      try (CudaBackend other = CudaBackend.open(address, OptionalLong.empty(), 1)) {
        assertEquals(first.uuid(), other.report().uuid());
      }
    }
  }

  @Test
  void refusesACapThatNothingFits() {
    Exception refusal =
        assertThrows(
            DeviceUnusableException.class,
            () -> CudaBackend.open(null, OptionalLong.of(1 << 20), 1));
    assertTrue(refusal.getMessage().contains("--gpu-memory"), refusal.getMessage());
  }

  /** Sums of pairs take what the cap leaves spare, and a block beyond the cap would be refused. */
  @EachCurve
  @Tag("large")
  void spareMemoryNeverExceedsTheCap(Curve curve) {
    Group group = curve.g1();
    List<Term> terms = Term.random(group, 10);
    MsmSpec spec = new MsmSpec(PointSpec.of(group, false), false, Windows.all(8), 1 << 20);
    for (long mebibytes = 2000; mebibytes < 2600; mebibytes += 13) {
      try (CudaBackend capped = CudaBackend.open(null, OptionalLong.of(mebibytes << 20), 1)) {
        List<Point> sums = Sessions.windowSums(capped, spec, Term.rows(group, terms));
        assertEquals(Term.sum(group, terms), Affine.from(Windows.combine(8, sums)));
      }
    }
  }

  /** The room to sort stops growing at 2^24 rows. */
  @EachCurve
  @Tag("large")
  void bothSidesOfTheLargestSort(Curve curve) {
    Group group = curve.g1();
    int largest = 1 << 24;
    List<Term> terms = Term.random(group, 1021);
    List<Row> pool = Term.rows(group, terms);
    BatchSpec spec = new BatchSpec(false, largest + 1, 1);
    try (BatchSession session = backend().openBatch(PointSpec.of(group, false), spec)) {
      int done = 0;
      for (int rows : new int[] {largest, largest + 1}) {
        int first = done;
        Sessions.submit(
            session,
            new AbstractList<>() {
              @Override
              public Row get(int row) {
                return pool.get((first + row) % pool.size());
              }

              @Override
              public int size() {
                return rows - first;
              }
            },
            row -> 0);
        Affine rounds = Term.sum(group, terms).times(BigInteger.valueOf(rows / pool.size()));
        Affine rest = Term.sum(group, terms.subList(0, rows % pool.size()));
        assertEquals(rounds.plus(rest), Affine.from(session.sums(1).get(0)));
        done = rows;
      }
    }
  }

  /** More than a chunk of scalars, over the largest tables of both kinds. */
  @EachCurve
  @Tag("large")
  void fullBatchesOfProofs(Curve curve) {
    Fk20Contract.check(
        backend(), new Fk20(curve, 12, 4, 5), KnownSetup.tau(curve), 130, 1 << 20, Order.NATURAL);
  }

  @Test
  @Tag("large")
  void fullBatchesOfBlobs() {
    Cases.assumeRuns(Curve.BLS12_381);
    Ckzg.check(backend(), 261, 1 << 20);
  }

  @Nested
  class MemoryCap extends MemoryCapContract {
    MemoryCap() {
      super(starved());
    }
  }

  @Nested
  class PairSums extends PairSumContract {
    PairSums() {
      super(backend());
    }
  }

  /** A session that has the card to itself works in two lanes. */
  @Nested
  class PairSumsAlone extends PairSumContract {
    PairSumsAlone() {
      super(alone());
    }
  }

  @Nested
  class HugeFfts extends HugeFftContract {
    HugeFfts() {
      super(backend());
    }
  }

  private Backend alone() {
    backend();
    return alone;
  }

  private Backend starved() {
    backend();
    return starved;
  }
}
