package dev.zkspark.cuda;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.compute.Windows;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DigitSliceTest {
  private static final Windows WINDOWS = new Windows(5, 3, 13);
  private static final BucketSets PLAIN = BucketSets.of(WINDOWS);
  private static final List<BucketSets> INTERLEAVED =
      List.of(new BucketSets(WINDOWS, 0, 2, 0), new BucketSets(WINDOWS, 0, 1, 100));

  @Test
  void everyDigitIsInOneSliceThatFits() {
    for (BucketSets sets : List.of(PLAIN, INTERLEAVED.get(0), INTERLEAVED.get(1))) {
      for (int rows : new int[] {0, 1, 2, 99, 100, 101}) {
        for (int room : new int[] {13, 99, 100, 250, 700, 1300, 5000}) {
          assertCover(rows, room, DigitSlice.cut(rows, sets, room, 1));
          assertCover(rows, room, DigitSlice.cut(rows, sets, room, 2));
        }
      }
    }
  }

  @Test
  void wholeWindowsGoWithTheirOwnBuckets() {
    assertEquals(
        List.of(
            new DigitSlice(0, 100, BucketSets.of(new Windows(5, 3, 7)), 0),
            new DigitSlice(0, 100, BucketSets.of(new Windows(5, 10, 6)), 7 * 16)),
        DigitSlice.cut(100, PLAIN, 5000, 2));
  }

  @Test
  void keysAndTablesAreCutByRows() {
    for (BucketSets sets : INTERLEAVED) {
      assertEquals(
          List.of(new DigitSlice(0, 50, sets, 0), new DigitSlice(50, 50, sets, 0)),
          DigitSlice.cut(100, sets, 5000, 2));
    }
  }

  private static void assertCover(int rows, int room, List<DigitSlice> slices) {
    int[] seen = new int[rows * WINDOWS.count()];
    for (DigitSlice slice : slices) {
      assertTrue(slice.digits() > 0 && slice.digits() <= room, slice::toString);
      Windows windows = slice.sets().windows();
      for (int row = slice.firstRow(); row < slice.firstRow() + slice.rows(); row++) {
        for (int window = 0; window < windows.count(); window++) {
          seen[row * WINDOWS.count() + windows.first() - WINDOWS.first() + window]++;
        }
      }
    }
    assertTrue(Arrays.stream(seen).allMatch(times -> times == 1), slices::toString);
  }
}
