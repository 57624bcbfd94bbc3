package dev.zkspark.contract;

import static dev.zkspark.contract.BlobResults.hex;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.compute.Backend;
import dev.zkspark.contract.BlobResults.Input;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobTables;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.KzgVerifier;
import dev.zkspark.protocol.Powers;
import ethereum.ckzg4844.CKZG4844JNI;
import ethereum.ckzg4844.CellsAndProofs;
import ethereum.ckzg4844.ProofAndY;
import java.math.BigInteger;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Blobs of several kinds, and what c-kzg makes of them under the {@link KnownSetup}. */
final class Ckzg {
  private static final int G2_POWERS = 65;
  private static final Curve CURVE = Curve.BLS12_381;
  private static final ModR MOD_R = new ModR(CURVE);
  private static final Fr ROOT = MOD_R.root(7, 12);
  private static final Powers POWERS =
      KnownSetup.powers(CURVE, KnownSetup.tau(CURVE), Blobs.ELEMENTS);

  /** Random, zero, constant, sparse and largest; opened both inside and outside the domain. */
  private static final List<Input> INPUTS =
      List.of(
          input(Polynomial.random(MOD_R, Blobs.ELEMENTS, 1).coefficients()::get, MOD_R.random(1)),
          input(i -> BigInteger.ZERO, MOD_R.fr(0)),
          input(Polynomial.random(MOD_R, Blobs.ELEMENTS, 2).coefficients()::get, ROOT.pow(1234)),
          input(i -> BigInteger.TEN, ROOT),
          input(
              i -> i % 1000 == 95 ? MOD_R.r().subtract(BigInteger.ONE) : BigInteger.ZERO,
              MOD_R.fr(1)));

  private static final List<BlobResults> RESULTS = compute();

  private Ckzg() {}

  /** Compares a batch of {@code count} blobs, in which the kinds take turns. */
  static void check(Backend backend, int count, long expectedBlobs) {
    List<Input> inputs = IntStream.range(0, count).mapToObj(Ckzg::input).toList();
    try (BlobTables tables =
        BlobTables.load(backend, POWERS, backend.planBases(BlobTables.sets(true, expectedBlobs)))) {
      List<BlobResults> results = BlobResults.of(backend, tables, inputs);
      for (int i = 0; i < count; i++) {
        assertEquals(results(i), results.get(i), "blob " + i);
      }
    }
  }

  static Input input(int row) {
    return INPUTS.get(row % kinds());
  }

  static BlobResults results(int row) {
    return RESULTS.get(row % kinds());
  }

  static KzgVerifier verifier() {
    Fr tau = CURVE.scalars().of(KnownSetup.tau(CURVE));
    Point g2 = Point.generator(CURVE.g2());
    return new KzgVerifier(POWERS, g2.multiply(tau), g2.multiply(tau.pow(64)));
  }

  static int kinds() {
    return INPUTS.size();
  }

  private static Input input(IntFunction<BigInteger> element, Fr z) {
    return new Input(
        Bytes.join(
            IntStream.range(0, Blobs.ELEMENTS)
                .mapToObj(i -> Bytes.bigEndian(element.apply(i), Fr.BYTES))
                .toList()),
        z);
  }

  private static List<BlobResults> compute() {
    CKZG4844JNI.loadNativeLibrary();
    CKZG4844JNI.loadTrustedSetup(
        KnownSetup.compressedPowers(CURVE.g1(), Blobs.ELEMENTS),
        KnownSetup.compressedLagrangePoints(CURVE, 12),
        KnownSetup.compressedPowers(CURVE.g2(), G2_POWERS),
        0);
    try {
      return INPUTS.stream().map(Ckzg::compute).toList();
    } finally {
      CKZG4844JNI.freeTrustedSetup();
    }
  }

  private static BlobResults compute(Input input) {
    byte[] commitment = CKZG4844JNI.blobToKzgCommitment(input.blob());
    ProofAndY opening = CKZG4844JNI.computeKzgProof(input.blob(), input.z().toBigEndian());
    CellsAndProofs cells = CKZG4844JNI.computeCellsAndKzgProofs(input.blob());
    return new BlobResults(
        hex(commitment),
        hex(CKZG4844JNI.computeBlobKzgProof(input.blob(), commitment)),
        hex(opening.getProof()),
        hex(opening.getY()),
        hex(cells.getCells()),
        hex(cells.getProofs()));
  }
}
