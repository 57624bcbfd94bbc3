package dev.zkspark.job.kzg;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Device;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobBatch;
import dev.zkspark.protocol.BlobRecovery;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.KzgVerifier;
import dev.zkspark.protocol.PointList;
import dev.zkspark.protocol.PointSieve;
import dev.zkspark.spark.Tasks;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Recovers and verifies one batch of rows. Each step takes all the rows that are still good, so a
 * bad row's reason is the first check that it fails.
 */
final class Audit {
  private static final byte[] INFINITY = Point.infinity(Blobs.CURVE.g1()).toCompressed();

  /** A CPU halves a batch with a wrong commitment down to this, and then commits to each blob. */
  private static final int CPU_COMMITTED_BLOBS = 4;

  private final Backend backend;
  private final BlobTables tables;
  private final KzgVerifier verifier;
  private final KzgSettings settings;
  private final List<BlobRow> rows;
  private Map<BlobRow, PointList> commitments = Map.of();

  Audit(
      Backend backend,
      BlobTables tables,
      KzgVerifier verifier,
      KzgSettings settings,
      List<BlobRow> rows) {
    this.backend = backend;
    this.tables = tables;
    this.verifier = verifier;
    this.settings = settings;
    this.rows = rows;
  }

  /** How a reason starts if one element of a list is at fault. */
  static String place(KzgRole list, int cell) {
    return (list == KzgRole.CELLS ? "cell " : "proof ") + cell + ": ";
  }

  /** Marks the bad rows. If the job needs blobs, each good row has one afterwards. */
  void run() {
    if (settings.recovers()) {
      recover();
    }
    commitments = sift(KzgRole.COMMITMENT, good(row -> row.has(KzgRole.COMMITMENT)));
    // A stored commitment that is replaced must be the one that the row's proofs were checked by.
    if (settings.verifies(KzgRole.COMMITMENT)
        || settings.recovers()
        || settings.wants(KzgRole.COMMITMENT)) {
      checkCommitments(good(commitments::containsKey));
    }
    for (KzgRole role : settings.verified()) {
      switch (role) {
        case VERSIONED_HASH -> checkHashes();
        case BLOB_PROOF, PROOF -> checkOpenings(role);
        case CELLS -> checkCells();
        case CELL_PROOFS -> checkCellProofs();
        default -> {}
      }
    }
  }

  private void recover() {
    List<BlobRow> some = good(this::isRecovered);
    List<Optional<byte[]>> blobs = BlobRecovery.recover(backend, map(some, row -> row.cells));
    for (int i = 0; i < some.size(); i++) {
      BlobRow row = some.get(i);
      if (blobs.get(i).isEmpty()) {
        row.fail(KzgRole.CELLS, "the cells disagree with each other, so one or more are damaged");
        continue;
      }
      byte[] stored = row.values.put(KzgRole.BLOB, blobs.get(i).get());
      if (stored != null && !Arrays.equals(stored, row.bytes(KzgRole.BLOB))) {
        row.fail(KzgRole.BLOB, "it is not the blob that the cells give");
      }
    }
  }

  /** A GPU commits to each of a batch's blobs in less time than it would take to search them. */
  private void checkCommitments(List<BlobRow> some) {
    if (some.isEmpty() || verifier.commitsTo(backend, map(some, this::commitment), blobs(some))) {
      return;
    }
    if (backend.device() == Device.CPU && some.size() > CPU_COMMITTED_BLOBS) {
      checkCommitments(some.subList(0, some.size() / 2));
      checkCommitments(some.subList(some.size() / 2, some.size()));
      return;
    }
    forEachResult(
        some,
        BlobBatch::commitments,
        (row, commitment) -> {
          if (!Arrays.equals(commitment, row.bytes(KzgRole.COMMITMENT))) {
            row.fail(
                KzgRole.COMMITMENT,
                "it does not match the blob" + (isRecovered(row) ? " that the cells give" : ""));
          }
        });
  }

  private void checkHashes() {
    BiConsumer<BlobRow, byte[]> compare =
        (row, commitment) -> {
          if (!Arrays.equals(Blobs.versionedHash(commitment), row.bytes(KzgRole.VERSIONED_HASH))) {
            row.fail(KzgRole.VERSIONED_HASH, "it is not the hash of the blob's commitment");
          }
        };
    if (settings.verifies(KzgRole.COMMITMENT)) {
      good(row -> true).forEach(row -> compare.accept(row, row.bytes(KzgRole.COMMITMENT)));
    } else {
      forEachResult(good(row -> true), BlobBatch::commitments, compare);
    }
  }

  /** Recovery has checked the cells that it started from. */
  private void checkCells() {
    forEachResult(
        good(row -> !row.cells.isEmpty() && !isRecovered(row)),
        BlobBatch::extensions,
        (row, extension) -> {
          int half = Blobs.CELLS / 2;
          for (Map.Entry<Integer, byte[]> cell : row.cells.entrySet()) {
            byte[] source = cell.getKey() < half ? row.bytes(KzgRole.BLOB) : extension;
            int at = cell.getKey() % half * Blobs.CELL_BYTES;
            if (!ByteBuffer.wrap(source, at, Blobs.CELL_BYTES)
                .equals(ByteBuffer.wrap(cell.getValue()))) {
              row.fail(
                  KzgRole.CELLS,
                  place(KzgRole.CELLS, cell.getKey()) + "it does not match the blob");
              return;
            }
          }
        });
  }

  private void checkOpenings(KzgRole role) {
    Map<BlobRow, PointList> proofs = sift(role, good(row -> row.has(role)));
    List<BlobRow> some = good(proofs::containsKey);
    boolean ofBlob = role == KzgRole.BLOB_PROOF;
    List<Fr> z = map(some, row -> ofBlob ? challenge(row) : row.scalar(KzgRole.Z));
    List<Fr> y =
        ofBlob
            ? KzgVerifier.evaluate(backend, blobs(some), z)
            : map(some, row -> row.scalar(KzgRole.Y));
    List<KzgVerifier.Opening> openings = new ArrayList<>();
    for (BlobRow row : some) {
      int i = openings.size();
      openings.add(new KzgVerifier.Opening(commitment(row), of(row, proofs), z.get(i), y.get(i)));
    }
    fail(
        role,
        some,
        verifier.wrongOpenings(backend, openings),
        ofBlob
            ? "it does not verify for the blob and the commitment"
            : "it does not verify for the commitment, z and y");
  }

  private void checkCellProofs() {
    KzgRole role = KzgRole.CELL_PROOFS;
    Map<BlobRow, PointList> proofs = sift(role, good(row -> row.has(role)));
    List<BlobRow> ofCells = good(row -> settings.fromCells() && !row.cells.isEmpty());
    List<KzgVerifier.CellClaim> cellClaims =
        map(ofCells, row -> new KzgVerifier.CellClaim(commitment(row), of(row, proofs), row.cells));
    List<BlobRow> ofBlobs = good(row -> proofs.containsKey(row) && !ofCells.contains(row));
    List<KzgVerifier.BlobClaim> blobClaims =
        map(
            ofBlobs,
            row ->
                new KzgVerifier.BlobClaim(
                    commitment(row), of(row, proofs), row.bytes(KzgRole.BLOB)));
    String symptom = "they do not all verify for the %s and the commitment";
    fail(role, ofCells, verifier.wrongCells(backend, cellClaims), symptom.formatted("cells"));
    fail(role, ofBlobs, verifier.wrongCellsOfBlobs(backend, blobClaims), symptom.formatted("blob"));
  }

  /**
   * Infinity is the proof of a constant polynomial, and what some nodes give when they have none.
   */
  private static void fail(KzgRole role, List<BlobRow> some, BitSet wrong, String symptom) {
    for (BlobRow row : wrong.stream().mapToObj(some::get).toList()) {
      boolean placeholder = isAllInfinity(row.bytes(role));
      row.fail(
          role,
          placeholder ? symptom + ": infinity is the placeholder for a missing proof" : symptom);
    }
  }

  /** Refuses the rows that have anything but points of G1 in a column, and decodes the others. */
  private Map<BlobRow, PointList> sift(KzgRole role, List<BlobRow> some) {
    List<PointSieve.Result> results = PointSieve.sift(backend, map(some, row -> row.bytes(role)));
    Map<BlobRow, PointList> good = new HashMap<>();
    for (int i = 0; i < some.size(); i++) {
      BlobRow row = some.get(i);
      if (results.get(i) instanceof PointSieve.Bad bad) {
        String place =
            role.isList ? place(role, row.provedCells.stream().toArray()[bad.point()]) : "";
        row.refuse(role, place + bad.fault().description());
      } else {
        good.put(row, ((PointSieve.Good) results.get(i)).points());
      }
    }
    return good;
  }

  /** Computes something of each row's blob, such as its commitment. */
  private void forEachResult(
      List<BlobRow> some, Function<BlobBatch, ByteBuffer> step, BiConsumer<BlobRow, byte[]> sink) {
    if (some.isEmpty()) {
      return;
    }
    try (BlobBatch batch = new BlobBatch(backend, tables, some.size())) {
      for (int from = 0; from < some.size(); from += batch.capacity()) {
        Tasks.stopIfCancelled();
        List<BlobRow> held = some.subList(from, Math.min(some.size(), from + batch.capacity()));
        batch.clear();
        blobs(held).forEach(batch::add);
        ByteBuffer results = step.apply(batch);
        byte[] result = new byte[results.remaining() / held.size()];
        for (BlobRow row : held) {
          results.get(result);
          sink.accept(row, result);
        }
      }
    }
  }

  private List<BlobRow> good(Predicate<BlobRow> chosen) {
    Tasks.stopIfCancelled();
    return rows.stream().filter(BlobRow::isGood).filter(chosen).toList();
  }

  private boolean isRecovered(BlobRow row) {
    return settings.fromCells() && row.hasCellsToRecoverFrom();
  }

  private PointList commitment(BlobRow row) {
    return of(row, commitments);
  }

  private static PointList of(BlobRow row, Map<BlobRow, PointList> decoded) {
    return Objects.requireNonNull(decoded.get(row));
  }

  private static boolean isAllInfinity(byte[] points) {
    return IntStream.range(0, points.length)
        .allMatch(i -> points[i] == INFINITY[i % INFINITY.length]);
  }

  private static Fr challenge(BlobRow row) {
    return Blobs.challenge(row.bytes(KzgRole.BLOB), row.bytes(KzgRole.COMMITMENT));
  }

  private static List<byte[]> blobs(List<BlobRow> some) {
    return map(some, row -> row.bytes(KzgRole.BLOB));
  }

  private static <T> List<T> map(List<BlobRow> some, Function<BlobRow, T> value) {
    return some.stream().map(value).toList();
  }
}
