package dev.zkspark.protocol;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Order;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.compute.Regrouping;
import dev.zkspark.compute.ScalarVector;
import dev.zkspark.compute.Scaling;
import dev.zkspark.compute.VectorSession;
import dev.zkspark.compute.VectorSpec;
import dev.zkspark.field.Fr;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Blobs in a back end's memory: add some, ask for what is wanted of them in any order, clear, and
 * repeat. Each result holds the blobs' values end to end, with compressed points.
 *
 * <p>All work starts from coefficients, where a point inside the domain is no special case.
 */
public final class BlobBatch implements AutoCloseable {
  private static final Domain DOMAIN = Blobs.DOMAIN;
  private static final Scaling INVERSE_SIZE = DOMAIN.inverseSize();

  /** The shift to the coset on which the second half of a blob's cells lie. */
  private static final Scaling COSET = Scaling.geometric(DOMAIN.field().one(), Cells.DOMAIN.root());

  private final BlobTables tables;
  private final VectorSession session;
  private final ScalarVector coefficients;
  private final ScalarVector work;
  private int size;
  private boolean interpolated;

  /** For each blob, its value at a point and the proof of that. */
  public record Openings(List<Fr> values, ByteBuffer proofs) {}

  /** Asks for room for that many {@code blobs}, and may get less. */
  public BlobBatch(Backend backend, BlobTables tables, int blobs) {
    this.tables = tables;
    session = backend.openVectors(Blobs.FK20.spec(blobs, false, tables.pointsEach()));
    coefficients = session.scalarVector(VectorSpec.INPUT);
    work = session.scalarVector(Fk20.WORK);
  }

  /** The most blobs that the batch can hold. */
  public int capacity() {
    return session.batch();
  }

  /** The blobs that the batch holds. */
  public int size() {
    return size;
  }

  /**
   * Copies a blob. One that {@link Blobs#firstOutOfRange} objects to would fail the whole batch.
   */
  public void add(byte[] blob) {
    if (blob.length != Blobs.BYTES || interpolated || size == capacity()) {
      throw new IllegalStateException("the batch cannot take this blob");
    }
    ScalarBatches.append(session, blob);
    size++;
  }

  /** One point for each blob. */
  public ByteBuffer commitments() {
    interpolate();
    return commit(coefficients);
  }

  /** Opens each blob at its own point. */
  public Openings open(List<Fr> z) {
    if (z.size() != size) {
      throw new IllegalArgumentException(z.size() + " points are given for " + size + " blobs");
    }
    copyCoefficients();
    List<Fr> values = work.divide(Blobs.ELEMENTS, z);
    return new Openings(values, commit(work));
  }

  /** The second half of each blob's cells. The first half is the blob itself. */
  public ByteBuffer extensions() {
    copyCoefficients();
    work.transform(DOMAIN.forward(size, COSET, Order.BIT_REVERSED));
    return ByteBuffer.wrap(work.readFirst(size * Blobs.ELEMENTS));
  }

  /** One point for each cell of each blob. */
  public ByteBuffer cellProofs() {
    interpolate();
    Blobs.FK20.prove(session, size, tables.cells(), Order.BIT_REVERSED);
    return readPoints(size * Blobs.CELLS);
  }

  /** Forgets the blobs. */
  public void clear() {
    session.scalars().clear();
    session.clear();
    size = 0;
    interpolated = false;
  }

  @Override
  public void close() {
    session.close();
  }

  private void interpolate() {
    if (size == 0) {
      throw new IllegalStateException("the batch is empty");
    }
    if (!interpolated) {
      session.append();
      coefficients.transform(DOMAIN.backward(size, Order.BIT_REVERSED, INVERSE_SIZE));
      interpolated = true;
    }
  }

  private void copyCoefficients() {
    interpolate();
    work.regroup(coefficients, Regrouping.copy(size * Blobs.ELEMENTS));
  }

  private ByteBuffer commit(ScalarVector polynomials) {
    polynomials.msm(size, tables.powers(), session.pointVector(Fk20.POINTS));
    return readPoints(size);
  }

  private ByteBuffer readPoints(int count) {
    return ByteBuffer.wrap(
        session.pointVector(Fk20.POINTS).readFirst(count, PointLayout.COMPRESSED));
  }
}
