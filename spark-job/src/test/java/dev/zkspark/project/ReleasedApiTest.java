package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A program that was compiled against a release must link against every later one. */
class ReleasedApiTest {
  private static final Path CLASSES = Path.of("target/classes");

  /** {@link Signatures} printed this file from the release's classes. */
  private static final Path RELEASED = Path.of("src/test/resources/released-api.txt");

  @Test
  void everyReleasedSignatureIsStillThere() throws Exception {
    Set<String> present = Signatures.of(CLASSES);
    // A class that is no longer final breaks no program: Java Language Specification, 13.4.2.
    assertEquals(
        List.of(),
        Files.readAllLines(RELEASED).stream()
            .filter(line -> !present.contains(line))
            .filter(line -> !present.contains(line.replace(": final class ", ": class ")))
            .toList());
  }

  @Test
  void noSignatureShowsAnInternalType() throws Exception {
    assertEquals(
        List.of(),
        Signatures.of(CLASSES).stream().filter(line -> line.contains("dev.zkspark.")).toList());
  }
}
