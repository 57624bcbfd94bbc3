package dev.zkspark.table;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whole rows come through as parquet-java reads them, in every codec, version and encoding. */
class CarriedRowsTest {
  @TempDir Path folder;

  static Stream<NestedFile> samples() {
    return NestedFile.all();
  }

  @ParameterizedTest
  @MethodSource("samples")
  void slicesOfAnySizeCarryEveryValue(NestedFile sample) throws IOException {
    Path file = sample.write(folder.resolve("in"), true);
    List<String> expected = ParquetFixture.read(file);
    assertEquals(NestedFile.ROWS, expected.size());
    for (int sliceRows : new int[] {7, 20, NestedFile.ROWS}) {
      Path copy = Files.write(folder.resolve("out" + sliceRows), Reading.copy(file, sliceRows));
      assertEquals(expected, ParquetFixture.read(copy));
    }
  }
}
