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

  /**
   * As {@link Signatures} prints it. Lines are added to this file, and never changed or removed.
   */
  private static final Path RELEASED = Path.of("src/test/resources/released-api.txt");

  @Test
  void everyReleasedSignatureIsStillThere() throws Exception {
    Set<String> present = Signatures.of(CLASSES);
    assertEquals(
        List.of(),
        Files.readAllLines(RELEASED).stream().filter(line -> !present.contains(line)).toList());
  }

  /** Whatever is public is promised, so nothing may become public unnoticed. */
  @Test
  void everyPublicSignatureIsListed() throws Exception {
    Set<String> unlisted = Signatures.of(CLASSES);
    Files.readAllLines(RELEASED).forEach(unlisted::remove);
    assertEquals("", String.join("\n", unlisted), "to promise these, add them to " + RELEASED);
  }

  @Test
  void noSignatureShowsAnInternalType() throws Exception {
    assertEquals(
        List.of(),
        Signatures.of(CLASSES).stream().filter(line -> line.contains("dev.zkspark.")).toList());
  }
}
