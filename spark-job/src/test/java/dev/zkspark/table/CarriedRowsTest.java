package dev.zkspark.table;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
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

  @Test
  void timeInAnUnknownUnitIsCarriedAsANumber() throws IOException {
    Path file =
        ParquetFixture.write(
            folder.resolve("in"), "required int64 t (TIMESTAMP(NANOS, true));", List.of(7L));
    // The unit is a union, whose member 3 becomes member 9.
    String sound = Reading.hex(Files.readAllBytes(file));
    assertTrue(sound.contains("8c111c3c"));
    Files.write(file, HexFormat.of().parseHex(sound.replace("8c111c3c", "8c111c9c")));
    Path copy = Files.write(folder.resolve("out"), Reading.copy(file, 1));
    assertEquals(List.of("t: 7\n"), ParquetFixture.read(copy));
  }
}
