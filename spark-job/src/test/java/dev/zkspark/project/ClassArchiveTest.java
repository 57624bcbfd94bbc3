package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.project.Shell.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Runs submit.sh against a Spark that writes an archive if asked, and else prints the one it gets.
 */
class ClassArchiveTest {
  private static final String SPARK =
      """
      if [[ $SPARK_SUBMIT_OPTS =~ ArchiveClassesAtExit=([^\\"]*) ]]; then
        echo >>"$SPARK_HOME/rehearsals"
        printf half >"${BASH_REMATCH[1]}"
        sleep "${PAUSE:-0}"
        [[ -z $FAIL ]] || exit "$FAIL"
        printf ' and half' >>"${BASH_REMATCH[1]}"
      elif [[ $SPARK_SUBMIT_OPTS =~ SharedArchiveFile=([^\\"]*) ]]; then
        printf '%s\\n' "$(<"${BASH_REMATCH[1]}")" "${BASH_REMATCH[1]}"
      fi
      """;

  private Path folder;
  private Path cache;
  private Shell shell;

  @BeforeEach
  void layOutSpark(@TempDir Path temporary) throws IOException {
    folder = temporary;
    cache = folder.resolve("a cache");
    shell = shellIn(folder);
    shell.script("spark/bin/spark-submit", SPARK);
    shell.script("spark/jars/spark-core_2.13.jar", "");
    shell.script("zkspark.jar", "");
  }

  @Test
  void isMadeOnceForEachSpark() throws IOException {
    Outcome first = submit(shell, "demo");
    assertEquals("half and half", first.out().get(0));
    assertEquals(new Outcome(0, first.out(), ""), submit(shell, "demo"));
    shell.script("spark/jars/connector.jar", "");
    assertNotEquals(first.out().get(1), submit(shell, "demo").out().get(1));
    assertEquals(2, rehearsals());
  }

  @Test
  void jobsThatStartTogetherGetOnlyWholeArchives() throws IOException {
    Shell slow = shellIn(Files.createDirectory(folder.resolve("other")));
    slow.export("PAUSE", 1);
    CompletableFuture<Outcome> other = CompletableFuture.supplyAsync(() -> submit(slow, "demo"));
    shell.export("PAUSE", 0.5);
    assertEquals("half and half", submit(shell, "demo").out().get(0));
    assertEquals("half and half", other.join().out().get(0));
    assertEquals(1, cached().size());
  }

  @Test
  void aFailedAttemptIsNeitherUsedNorRepeated() throws IOException {
    shell.export("FAIL", 1);
    assertEquals(List.of(), submit(shell, "demo").out());
    assertEquals(new Outcome(0, List.of(), ""), submit(shell, "demo"));
    assertEquals(1, rehearsals());
  }

  @Test
  void aDamagedOneIsMadeAgain() throws IOException {
    Outcome first = submit(shell, "demo");
    for (String damaged : List.of("half", "half and calf", "")) {
      Files.writeString(Path.of(first.out().get(1)), damaged);
      assertEquals(first.out(), submit(shell, "demo").out());
    }
    assertEquals(1, cached().size());
  }

  @Test
  void anInterruptedAttemptEndsTheRunAndIsRepeated() throws IOException {
    shell.export("FAIL", 130);
    assertEquals(130, submit(shell, "demo").status());
    assertEquals(List.of(), cached());
    shell.export("FAIL", "");
    assertEquals("half and half", submit(shell, "demo").out().get(0));
  }

  @Test
  void jobsRunWithoutOneWhereItCannotBeKeptOrUsed() throws IOException {
    Outcome plain = new Outcome(0, List.of(), "");
    assertEquals(plain, submit(shell, "--driver-class-path", "own.jar", "demo"));
    assertEquals(plain, submit(shell, "--master", "spark://host:7077", "demo"));
    assertEquals(plain, submit(shell, "--help"));
    assertEquals(
        plain, submit(shell, "--driver-java-options", "-XX:ArchiveClassesAtExit=own", "demo"));
    for (String unusable : List.of("", folder + "/zkspark.jar/below", "/proc/self")) {
      shell.export("ZKSPARK_CACHE", unusable);
      assertEquals(plain, submit(shell, "demo"));
    }
  }

  @Test
  void onlyOldArchivesAreRemovedFromTheFolder() throws IOException {
    for (String name : List.of("123-456.jsa", "notes.txt")) {
      Files.setLastModifiedTime(shell.script("a cache/" + name, ""), FileTime.fromMillis(0));
    }
    Path archive = Path.of(submit(shell, "demo").out().get(1));
    assertEquals(List.of(archive, cache.resolve("notes.txt")), cached());
    assertTrue(Files.size(archive) > 0);
  }

  private Shell shellIn(Path workingFolder) {
    Shell made = new Shell(workingFolder);
    made.export("SPARK_HOME", folder.resolve("spark"));
    made.export("ZKSPARK_JAR", folder.resolve("zkspark.jar"));
    made.export("ZKSPARK_CACHE", cache);
    return made;
  }

  private static Outcome submit(Shell shell, String... arguments) {
    try {
      return shell.run(Shell.PROJECT.resolve("submit.sh"), arguments);
    } catch (IOException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }

  private int rehearsals() throws IOException {
    return Files.readAllLines(folder.resolve("spark/rehearsals")).size();
  }

  private List<Path> cached() throws IOException {
    try (Stream<Path> files = Files.list(cache)) {
      return files.sorted().toList();
    }
  }
}
