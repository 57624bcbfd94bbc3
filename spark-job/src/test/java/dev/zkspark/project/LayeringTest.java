package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Imports run one way. It reads both modules' sources, so that qualified names count too. */
class LayeringTest {
  /** Lowest first. Any package that is not named here is a job. */
  private static final List<Set<String>> LAYERS =
      List.of(
          Set.of("field"),
          Set.of("curve"),
          Set.of("compute", "pairing"),
          Set.of("cpu", "cuda", "protocol", "selftest"),
          Set.of("spark"),
          Set.of("storage"),
          Set.of("parquet"),
          Set.of("table"),
          Set.of("executor"),
          Set.of("vector", "known"),
          Set.of("formats"),
          Set.of("lists"),
          Set.of(),
          Set.of("api"),
          Set.of("cli"));

  private static final int JOBS = LAYERS.indexOf(Set.of());

  private static final Pattern COMMENT = Pattern.compile("(?s)/\\*\\*.*?\\*/");
  private static final Pattern PACKAGE =
      Pattern.compile("\\bdev\\.zkspark\\.((?:job\\.)?\\w+)|\\b(jcuda)\\.");

  private static final List<Use> USES = new ArrayList<>();

  private record Use(String file, String from, String to) {}

  @BeforeAll
  static void readSources() throws IOException {
    for (String module : List.of("gpu-kernels", "spark-job")) {
      Path root = Shell.PROJECT.resolve(module).resolve("src/main/java/dev/zkspark");
      try (Stream<Path> files = Files.walk(root)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          Path name = root.relativize(file);
          PACKAGE
              .matcher(COMMENT.matcher(Files.readString(file)).replaceAll(""))
              .results()
              .map(
                  match ->
                      new Use(
                          name.toString(),
                          name.startsWith("job")
                              ? "job." + name.getName(1)
                              : name.getName(0).toString(),
                          match.group(match.group(1) == null ? 2 : 1)))
              .filter(use -> !use.from().equals(use.to()))
              .forEach(USES::add);
        }
      }
    }
    assertTrue(USES.stream().anyMatch(use -> use.to().equals("curve")), "no imports were found");
  }

  @Test
  void noPackageUsesHigherLayer() {
    assertNone(use -> !use.to().equals("jcuda") && layer(use.to()) > layer(use.from()));
  }

  @Test
  void packagesOfOneLayerFormNoCycle() {
    assertNone(use -> reaches(use.to(), use.from(), new HashSet<>()));
  }

  /**
   * A transform that outgrows a card is an FFT job. Setup needs Lagrange bases, a key is verified
   * by setting it up again, and a benchmark checks the columns of the KZG job.
   */
  @Test
  void jobsShareCodeOnlyThroughLowerLayers() {
    Set<String> composed =
        Set.of(
            "job.prepare job.fft",
            "job.prove job.fft",
            "job.setup job.fft",
            "job.ceremony job.setup",
            "job.bench job.kzg");
    assertNone(
        use ->
            layer(use.from()) == JOBS
                && use.to().startsWith("job.")
                && !composed.contains(use.from() + " " + use.to()));
  }

  @Test
  void onlyCudaUsesJcuda() {
    assertNone(use -> use.to().equals("jcuda") && !use.from().equals("cuda"));
  }

  @Test
  void onlyExecutorNamesBackend() {
    assertNone(use -> Set.of("cpu", "cuda").contains(use.to()) && !use.from().equals("executor"));
  }

  private static void assertNone(Predicate<Use> forbidden) {
    assertEquals(List.of(), USES.stream().filter(forbidden).distinct().toList());
  }

  private static int layer(String name) {
    return IntStream.range(0, LAYERS.size())
        .filter(i -> LAYERS.get(i).contains(name))
        .findFirst()
        .orElse(JOBS);
  }

  private static boolean reaches(String from, String goal, Set<String> seen) {
    return from.equals(goal)
        || seen.add(from)
            && USES.stream()
                .anyMatch(use -> use.from().equals(from) && reaches(use.to(), goal, seen));
  }
}
