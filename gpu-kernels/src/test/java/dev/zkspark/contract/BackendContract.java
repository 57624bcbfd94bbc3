package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Group;
import dev.zkspark.selftest.SelfTest;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * What every {@link Backend} must do, checked against a reference written with BigInteger. Each
 * case runs on every curve, or on the one that {@code -Dzkspark.curve} names. Cases that are large
 * or slow carry the tag {@code large}.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.CONCURRENT)
abstract class BackendContract {
  /** The one back end that all tests share. */
  abstract Backend backend();

  abstract ArithmeticProbe probe();

  /** The numbers of rows at which the back end changes its algorithm. */
  abstract List<Integer> thresholds(Group group);

  /** The largest transforms to test: past every change of algorithm, yet quick on this back end. */
  abstract int largestLogSize(Kind kind);

  @EachCurve
  void passesItsSelfTest(Curve curve) {
    Map<String, Boolean> passed = SelfTest.run(backend(), curve);
    assertEquals(Set.of(true), Set.copyOf(passed.values()), passed.toString());
  }

  @Nested
  class Fields extends FieldContract {
    Fields() {
      super(BackendContract.this::probe);
    }
  }

  @Nested
  class Curves extends CurveContract {
    Curves() {
      super(BackendContract.this::probe);
    }
  }

  @Nested
  class Layouts extends LayoutContract {
    Layouts() {
      super(backend());
    }
  }

  @Nested
  class Sums extends SumContract {
    Sums() {
      super(backend(), BackendContract.this::thresholds);
    }
  }

  @Nested
  class WindowSums extends WindowContract {
    WindowSums() {
      super(backend());
    }
  }

  @Nested
  class Faults extends FaultContract {
    Faults() {
      super(backend(), BackendContract.this::thresholds);
    }
  }

  @Nested
  class Batches extends BatchContract {
    Batches() {
      super(backend());
    }
  }

  @Nested
  class PointMatrices extends PointMatrixContract {
    PointMatrices() {
      super(backend());
    }
  }

  @Nested
  class Progressions extends ProgressionContract {
    Progressions() {
      super(backend());
    }
  }

  @Nested
  class Threads extends ConcurrencyContract {
    Threads() {
      super(backend());
    }
  }

  @Nested
  class PublicVectors extends VectorContract {
    PublicVectors() {
      super(backend());
    }
  }

  @Nested
  class Ffts extends FftContract {
    Ffts() {
      super(backend(), BackendContract.this::largestLogSize);
    }
  }

  @Nested
  class FftScalings extends FftScalingContract {
    FftScalings() {
      super(backend(), BackendContract.this::largestLogSize);
    }
  }

  @Nested
  class FftArrays extends FftArrayContract {
    FftArrays() {
      super(backend());
    }
  }

  @Nested
  class FftFaults extends FftFaultContract {
    FftFaults() {
      super(backend());
    }
  }

  @Nested
  class Combinations extends CombinationContract {
    Combinations() {
      super(backend(), BackendContract.this::largestLogSize);
    }
  }

  @Nested
  class VectorSessions extends VectorSessionContract {
    VectorSessions() {
      super(backend());
    }
  }

  @Nested
  class ScalarSteps extends ScalarStepContract {
    ScalarSteps() {
      super(backend());
    }
  }

  @Nested
  class TwoCurves extends TwoCurvesContract {
    TwoCurves() {
      super(backend());
    }
  }

  @Nested
  class PublicFftVectors extends FftVectorContract {
    PublicFftVectors() {
      super(backend());
    }
  }

  @Nested
  class Fk20Proofs extends Fk20Contract {
    Fk20Proofs() {
      super(backend());
    }
  }

  /** A GPU gets more rows than one sieve holds. */
  @Nested
  class BlobAudits extends AuditContract {
    BlobAudits() {
      super(backend(), backend().device() == Device.GPU ? 300 : 7);
    }
  }

  @Nested
  class EthereumBlobs extends BlobContract {
    EthereumBlobs() {
      super(backend());
    }
  }
}
