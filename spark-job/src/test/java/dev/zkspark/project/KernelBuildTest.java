package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.project.Shell.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which cards a build compiles for. The stand-in for nvcc writes its targets to the fatbin. */
class KernelBuildTest {
  private static final Path SCRIPT = Shell.PROJECT.resolve("gpu-kernels/compile-kernels.sh");
  private static final String PTX = "arch=compute_75,code=compute_75";
  private static final List<String> TOOLS =
      List.of("bash basename cat cksum dirname find grep mkdir nproc rm sed sort xargs".split(" "));

  @TempDir Path folder;
  private Shell shell;
  private Path fatbin;

  @BeforeEach
  void hideTheHostsCudaTools() throws Exception {
    shell = new Shell(folder);
    shell.script("sources/module.cu", "");
    Path copy = shell.script("bin/copy", "for tool; do cp \"$(type -P $tool)\" bin; done");
    assertEquals(0, shell.run(copy, TOOLS.toArray(String[]::new)).status());
    shell.export("PATH", folder.resolve("bin"));
    fatbin = folder.resolve("out/bn254-module.fatbin");
    nvcc("13.0");
  }

  @ParameterizedTest
  @CsvSource({
    "13.0, 8.9, 89, ''",
    "13.0, 12.0 8.6 12.0 8.0, 80 86 120, ''",
    "13.0, 8.0 [N/A], 80, ''",
    "13.0, 7.0 8.0, 80, sm_70 card: the kernels will not run on it",
    "13.0, 6.1, 90, sm_61 card: the kernels will not run on it",
    "12.4, 7.0 8.0, 70 80, ''",
    "12.4, 8.9 12.0, 89, sm_120 card: its driver will compile the PTX"
  })
  void compilesForTheHostsCards(String release, String cards, String archs, String warning)
      throws Exception {
    nvcc(release);
    cards(cards);
    String warnings = build("native");
    assertCompiled(archs);
    assertTrue(warning.isEmpty() ? warnings.isEmpty() : warnings.contains(warning), warnings);
  }

  @Test
  void compilesEachSourceForEachCurve() throws Exception {
    build("native");
    assertEquals(
        Files.readString(fatbin), Files.readString(folder.resolve("out/bls12_381-module.fatbin")));
  }

  @Test
  void aFailedCompilationFailsTheBuildEachTime() throws Exception {
    shell.script("bin/nvcc", "[[ $1 == --version ]] && echo release 13.0 || [[ $* != *bn254* ]]");
    assertNotEquals(0, shell.run(SCRIPT, "sources", "out", "90").status());
    assertNotEquals(0, shell.run(SCRIPT, "sources", "out", "90").status());
  }

  @Test
  void aHostWithoutCardsBuildsForTheUsualOne() throws Exception {
    assertEquals("", build("native"));
    assertCompiled("90");
  }

  @Test
  void soDoesOneWhoseDriverFails() throws Exception {
    shell.script("bin/nvidia-smi", "echo Driver/library version mismatch; echo 580.6; exit 18");
    String warnings = build("native");
    assertTrue(warnings.contains("version mismatch"), warnings);
    assertCompiled("90");
  }

  @Test
  void namedCardsReplaceTheHosts() throws Exception {
    cards("8.6");
    build("80,120");
    assertCompiled("80 120");
    build("none");
    assertEquals(List.of(PTX), Files.readAllLines(fatbin));
  }

  @Test
  void compilesAgainOnlyForOtherCardsOrAnotherNvcc() throws Exception {
    cards("8.0");
    build("native");
    Files.writeString(fatbin, "kept");
    cards("8.0 8.0");
    build("native");
    assertEquals("kept", Files.readString(fatbin));
    cards("8.9");
    build("native");
    assertCompiled("89");
    Files.writeString(fatbin, "kept");
    nvcc("12.4");
    build("native");
    assertCompiled("89");
    assertEquals("12.4\n", Files.readString(folder.resolve("out/nvcc.version")));
  }

  @Test
  void withoutNvccKernelsLastAsLongAsTheirSources() throws Exception {
    build("native");
    Files.delete(folder.resolve("bin/nvcc"));
    cards("8.6");
    assertEquals("", build("native"));
    assertCompiled("90");
    shell.script("sources/module.cu", "changed");
    assertTrue(build("native").contains("this build has no kernels"));
    assertFalse(Files.exists(fatbin));
  }

  private void nvcc(String release) throws IOException {
    shell.script(
        "bin/nvcc",
        """
        case $1 in
          --version) echo 'Cuda compilation tools, release %s, V%<s.1' ;;
          --list-gpu-code) for arch in %s; do echo sm_$arch; done ;;
          *) for word; do [[ $word != arch=* ]] || echo $word; done >"${@: -2:1}" ;;
        esac"""
            .formatted(
                release,
                release.equals("13.0") ? "75 80 86 89 90 100 120" : "61 70 75 80 86 89 90"));
  }

  private void cards(String capabilities) throws IOException {
    shell.script(
        "bin/nvidia-smi",
        "[[ $* == '--query-gpu=compute_cap --format=csv,noheader' ]] && printf '%s\\n' "
            + capabilities);
  }

  /** Returns the warnings. */
  private String build(String archs) throws Exception {
    Outcome outcome = shell.run(SCRIPT, "sources", "out", archs);
    assertEquals(0, outcome.status(), outcome.err());
    return outcome.err();
  }

  private void assertCompiled(String archs) throws IOException {
    String machineCode =
        archs
            .replaceAll("\\d+", "arch=compute_75,code=sm_$0")
            .replace("75,code=sm_70", "70,code=sm_70");
    assertEquals(PTX + " " + machineCode, String.join(" ", Files.readAllLines(fatbin)));
  }
}
