package dev.zkspark.contract;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Backend;
import dev.zkspark.compute.Fault;
import dev.zkspark.compute.PointDecoder;
import dev.zkspark.compute.PointLayout;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.protocol.BlobRecovery;
import dev.zkspark.protocol.Blobs;
import dev.zkspark.protocol.KzgVerifier;
import dev.zkspark.protocol.PointList;
import dev.zkspark.protocol.PointSieve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What c-kzg has made verifies and is recovered, and exactly the damaged rows are found. */
@Tag("large")
abstract class AuditContract {
  private static final Point G = Point.generator(Blobs.CURVE.g1());

  private final Backend backend;
  private final int rows;

  /** The kinds of blob take turns in the {@code rows}, of which there are seven or more. */
  AuditContract(Backend backend, int rows) {
    this.backend = backend;
    this.rows = rows;
  }

  @BeforeEach
  void needsTheCurveOfBlobs() {
    Cases.assumeRuns(Blobs.CURVE);
  }

  @Test
  void everyRowWithABadPointIsNamed() {
    // No point has x = 1, and those with x = 4 lie outside the subgroup.
    List<Fault> faults = List.of(Fault.NOT_ON_CURVE, Fault.NOT_IN_SUBGROUP, Fault.ILLEGAL_FLAGS);
    List<byte[]> bad = List.of(withX(0x80, 1), withX(0x80, 4), withX(0, 4));
    List<List<byte[]>> proofs = each(this::cellProofs);
    List<Integer> damaged = List.of(0, 1, 4, rows - 1);
    damaged.forEach(row -> proofs.get(row).set(row * 31 % 128, bad.get(row % 3)));
    proofs.get(2).clear();
    List<PointSieve.Result> results =
        PointSieve.sift(backend, proofs.stream().map(Bytes::join).toList());
    assertEquals(rows, results.size());
    for (int row = 0; row < rows; row++) {
      if (damaged.contains(row)) {
        assertEquals(new PointSieve.Bad(row * 31 % 128, faults.get(row % 3)), results.get(row));
      } else {
        assertTrue(results.get(row) instanceof PointSieve.Good, "row " + row);
      }
    }
  }

  @Test
  void commitmentsWhoseErrorsCancelAreCaught() {
    List<byte[]> blobs = each(row -> Ckzg.input(row).blob());
    assertTrue(Ckzg.verifier().commitsTo(backend, commitments(), blobs));
    List<List<byte[]>> wrong = each(row -> cut(Ckzg.results(row).commitment(), 48));
    move(wrong.get(1), 0, G);
    move(wrong.get(rows - 1), 0, G.negate());
    assertFalse(Ckzg.verifier().commitsTo(backend, checked(wrong), blobs));
  }

  @Test
  void wrongOpeningsAreFound() {
    List<Fr> z = each(row -> Ckzg.input(row).z());
    List<Fr> y =
        new ArrayList<>(KzgVerifier.evaluate(backend, each(row -> Ckzg.input(row).blob()), z));
    assertEquals(
        each(row -> Ckzg.results(row).y()), each(row -> BlobResults.hex(y.get(row).toBigEndian())));
    List<List<byte[]>> proofs = each(row -> cut(Ckzg.results(row).proof(), 48));
    // Rows 0 and 5 are the same opening, so their errors cancel in any sum with equal weights.
    move(proofs.get(0), 0, G);
    move(proofs.get(5), 0, G.negate());
    y.set(3, y.get(3).add(y.get(3)));
    List<PointList> commitments = commitments();
    List<PointList> checked = checked(proofs);
    assertEquals(
        only(0, 3, 5),
        Ckzg.verifier()
            .wrongOpenings(
                backend,
                each(
                    i ->
                        new KzgVerifier.Opening(
                            commitments.get(i), checked.get(i), z.get(i), y.get(i)))));
  }

  @Test
  void wrongCellProofsOfBlobsAreFound() {
    List<List<byte[]>> proofs = each(this::cellProofs);
    move(proofs.get(2), 7, G);
    move(proofs.get(2), 100, G.negate());
    Collections.swap(proofs.get(5), 126, 127);
    move(proofs.get(6), 0, G);
    List<PointList> commitments = commitments();
    List<PointList> checked = checked(proofs);
    assertEquals(
        only(2, 5, 6),
        Ckzg.verifier()
            .wrongCellsOfBlobs(
                backend,
                each(
                    i ->
                        new KzgVerifier.BlobClaim(
                            commitments.get(i), checked.get(i), Ckzg.input(i).blob()))));
  }

  @Test
  void wrongCellsAreFoundAmongAnyNumber() {
    List<Integer> counts = List.of(1, 128, 64, 5, 0, 127, 2);
    List<SortedMap<Integer, byte[]>> cells = each(row -> cells(row, counts.get(row % 7)));
    List<PointList> proofs =
        checked(each(row -> cells.get(row).keySet().stream().map(cellProofs(row)::get).toList()));
    damage(cells.get(1));
    damage(cells.get(5));
    List<PointList> commitments = commitments();
    assertEquals(
        only(1, 5),
        Ckzg.verifier()
            .wrongCells(
                backend,
                each(
                    i ->
                        new KzgVerifier.CellClaim(
                            commitments.get(i), proofs.get(i), cells.get(i)))));
  }

  @Test
  void blobsAreRecoveredUnlessTheirCellsDisagree() {
    List<Integer> counts = List.of(64, 65, 128, 64, 100, 65, 128);
    List<SortedMap<Integer, byte[]>> cells = each(row -> cells(row, counts.get(row % 7)));
    damage(cells.get(5));
    damage(cells.get(6));
    List<Optional<byte[]>> blobs = BlobRecovery.recover(backend, cells);
    assertEquals(rows, blobs.size());
    for (int row = 0; row < rows; row++) {
      assertArrayEquals(
          row == 5 || row == 6 ? null : Ckzg.input(row).blob(),
          blobs.get(row).orElse(null),
          "row " + row);
    }
  }

  private <T> List<T> each(IntFunction<T> value) {
    return IntStream.range(0, rows).mapToObj(value).toList();
  }

  private List<PointList> commitments() {
    return checked(each(row -> cut(Ckzg.results(row).commitment(), 48)));
  }

  private List<byte[]> cellProofs(int row) {
    return cut(Ckzg.results(row).cellProofs(), 48);
  }

  private List<PointList> checked(List<List<byte[]>> points) {
    return PointSieve.sift(backend, points.stream().map(Bytes::join).toList()).stream()
        .map(row -> ((PointSieve.Good) row).points())
        .toList();
  }

  private static SortedMap<Integer, byte[]> cells(int row, int count) {
    List<byte[]> all = cut(Ckzg.results(row).cells(), 2048);
    SortedMap<Integer, byte[]> some = new TreeMap<>();
    new Random(row).ints(0, 128).distinct().limit(count).forEach(k -> some.put(k, all.get(k)));
    return some;
  }

  private static void damage(SortedMap<Integer, byte[]> cells) {
    cells.get(cells.lastKey())[63] ^= 1;
  }

  private static void move(List<byte[]> points, int index, Point by) {
    Point point = PointDecoder.checked(by.group(), PointLayout.COMPRESSED, points.get(index));
    points.set(index, point.add(by).toCompressed());
  }

  private static byte[] withX(int flags, int x) {
    byte[] point = new byte[48];
    point[0] = (byte) flags;
    point[47] = (byte) x;
    return point;
  }

  private static List<byte[]> cut(String hex, int width) {
    byte[] bytes = HexFormat.of().parseHex(hex);
    List<byte[]> pieces = new ArrayList<>();
    for (int at = 0; at < bytes.length; at += width) {
      pieces.add(Arrays.copyOfRange(bytes, at, at + width));
    }
    return pieces;
  }

  private static BitSet only(int... places) {
    BitSet set = new BitSet();
    IntStream.of(places).forEach(set::set);
    return set;
  }
}
