package dev.zkspark.job.prove;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.BadRowException;
import dev.zkspark.compute.Bases;
import dev.zkspark.compute.BasesLoader;
import dev.zkspark.compute.BasesPlan;
import dev.zkspark.compute.Matrix;
import dev.zkspark.compute.MatrixLoader;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.curve.Point;
import dev.zkspark.executor.TaskClock;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.Coefficients;
import dev.zkspark.formats.Records;
import dev.zkspark.formats.Terms;
import dev.zkspark.formats.Zkey.PointList;
import dev.zkspark.protocol.Groth16Quotient;
import dev.zkspark.protocol.Groth16Sums;
import dev.zkspark.table.RowCursor;
import dev.zkspark.table.RowRange;
import dev.zkspark.vector.Positions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Shard} in a back end's memory, with every point checked. Tasks share it. */
final class ResidentShard implements AutoCloseable {
  private final ProverKey key;
  private final Shard shard;
  private final Map<PointList, Bases> bases = new EnumMap<>(PointList.class);
  private final Fr factor;

  /** A CPU's sessions do not wait for memory by themselves. */
  private final Semaphore sessions;

  private @Nullable Matrix matrix;

  /** Loads the shard, by a plan for each of its lists in turn. */
  ResidentShard(
      Backend backend, ProverKey key, Shard shard, List<BasesPlan> plans, TaskClock clock) {
    this.key = key;
    this.shard = shard;
    factor = Coefficients.factor(key.curve());
    sessions =
        new Semaphore(
            (int)
                Math.max(
                    1,
                    Math.min(
                        Integer.MAX_VALUE, backend.residentLimit() / shard.sessionBytes(key))));
    try {
      shard
          .lists(key)
          .forEach(
              (list, rows) ->
                  bases.put(
                      list,
                      loadBases(backend, plans.get(bases.size()), key.list(list), rows, clock)));
      if (shard.hasMatrix()) {
        matrix = loadMatrix(backend);
        clock.didRead();
      }
    } catch (RuntimeException | Error e) {
      close();
      throw e;
    }
  }

  /** Runs {@code work} in a session that suits the shard. */
  <T> T inSession(Backend backend, Function<VectorSession, T> work) {
    sessions.acquireUninterruptibly();
    try (VectorSession session = backend.openVectors(shard.spec(key))) {
      return work.apply(session);
    } finally {
      sessions.release();
    }
  }

  /** The shard's share of a proof, from its rows of the witness in the session's input. */
  Share ofWitness(VectorSession session) {
    ScalarVector witness = session.scalarVector(VectorSpec.INPUT);
    Point h =
        matrix == null
            ? Point.infinity(key.curve().g1())
            : msm(PointList.H, key.quotient().compute(session, factor, matrix));
    return share(witness, h);
  }

  /** The share of a shard of H alone, from its rows of the session's vectors a, b and c. */
  Share ofQuotient(VectorSession session) {
    ScalarVector scalars = Groth16Quotient.combine(session);
    return share(scalars, msm(PointList.H, scalars));
  }

  @Override
  public void close() {
    bases.values().forEach(Bases::close);
    if (matrix != null) {
      matrix.close();
    }
  }

  private Share share(ScalarVector witness, Point h) {
    // The signals come from the very vector that is multiplied, so they are the ones verified.
    byte[] signals =
        bases.containsKey(PointList.IC)
            ? witness.readFirst(bases.get(PointList.IC).size())
            : new byte[0];
    List<Fr> scalars = new ArrayList<>();
    for (int at = 0; at < signals.length; at += Fr.BYTES) {
      scalars.add(
          key.curve()
              .scalars()
              .fromBigEndianReduced(Arrays.copyOfRange(signals, at, at + Fr.BYTES)));
    }
    return new Share.Sums(
        new Groth16Sums(
            msm(PointList.IC, witness),
            msm(PointList.A, witness),
            msm(PointList.B_G1, witness),
            msm(PointList.B_G2, witness),
            msm(PointList.L, witness).add(h)),
        scalars);
  }

  private Point msm(PointList list, ScalarVector scalars) {
    Bases points = bases.get(list);
    long first = Math.max(0, key.firstScalar(list) - shard.variables().start());
    return points == null
        ? Point.infinity(Shard.points(key, list).group())
        : scalars.msm((int) first, points);
  }

  private static Bases loadBases(
      Backend backend, BasesPlan plan, Records list, RowRange rows, TaskClock clock) {
    try (RowCursor cursor = list.slice(rows).open();
        BasesLoader loader = backend.loadBases(plan)) {
      int capacity = loader.points().capacity();
      for (int done = 0; done < rows.size(); done += capacity) {
        int count = (int) Math.min(capacity, rows.size() - done);
        cursor.readPoints(loader.points(), count);
        Positions.from(0).fill(loader.positions(), 0, done, count);
        clock.didRead();
        loader.submit();
        clock.didCompute();
      }
      return loader.finish();
    } catch (BadRowException bad) {
      throw list.blame(rows.start() + bad.row(), bad.fault());
    }
  }

  private Matrix loadMatrix(Backend backend) {
    Coefficients coefficients = key.coefficients();
    try (Terms terms = coefficients.open();
        MatrixLoader loader = backend.loadMatrix(key.curve(), (int) coefficients.range().size())) {
      TermFeed feed = new TermFeed(loader);
      long domain = key.domain();
      while (terms.next()) {
        feed.add(terms, (int) (terms.matrix() * domain + terms.row()));
      }
      return feed.finish();
    }
  }
}
