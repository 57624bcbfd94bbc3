package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.zkspark.project.Shell.Outcome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiscoveryScriptTest {
  private static final Path SCRIPT = Shell.PROJECT.resolve("conf/discover-gpus.sh");

  private Shell shell;

  @BeforeEach
  void mockThreeCards(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    shell.script("bin/nvidia-smi", "printf '%s\\n' GPU-aa11 GPU-aa22 GPU-bb33");
  }

  @Test
  void listsEveryCard() throws Exception {
    assertAddresses("\"GPU-aa11\", \"GPU-aa22\", \"GPU-bb33\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2,0 | \"GPU-bb33\", \"GPU-aa11\"",
        "GPU-b,1 | \"GPU-bb33\", \"GPU-aa22\"",
        "MIG-cc44 | \"MIG-cc44\"",
        "1,-1,0 | \"GPU-aa22\"",
        "0,3,1 | \"GPU-aa11\"",
        "GPU-aa | ''",
        "'' | ''"
      })
  void listsOnlyVisibleCards(String visible, String addresses) throws Exception {
    shell.export("CUDA_VISIBLE_DEVICES", visible);
    assertAddresses(addresses);
  }

  @Test
  void failsWithTheDriversMessage() throws Exception {
    shell.script("bin/nvidia-smi", "echo No devices were found; exit 6");
    assertEquals(
        new Outcome(1, List.of(), "nvidia-smi found no GPU. No devices were found\n"),
        shell.run(SCRIPT));
  }

  private void assertAddresses(String addresses) throws Exception {
    String json = "{\"name\": \"gpu\", \"addresses\": [" + addresses + "]}";
    assertEquals(new Outcome(0, List.of(json), ""), shell.run(SCRIPT));
  }
}
