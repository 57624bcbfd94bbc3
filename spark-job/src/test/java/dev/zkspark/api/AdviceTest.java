package dev.zkspark.api;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.project.Signatures;
import dev.zkspark.spark.BadInput;
import dev.zkspark.spark.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  private static final Pattern FLAG = Pattern.compile("--[a-z][a-z0-9-]*");
  private static final Pattern STRING = Pattern.compile("\"[^\"\n]*\"");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "check --group, or pass --reduce-scalars | check group(), or pass reduceScalars()",
        "--size 8 pads it; --check curve skips | size(8) pads it; check(CURVE) skips",
        "--out /t exists; use --overwrite | the output /t exists; use withOverwrite()",
        "use --scalar-encoding decimal | use withScalarEncoding(DECIMAL)",
        "--index-column none uses their order | withoutIndex() uses their order",
        "use --curve bls12-381 | use withCurve(BLS12_381)",
        "--by index would give | the key index would give",
        "add --packages, or raise --driver-memory | add --packages, or raise --driver-memory",
        "/a/--size and b--size and --size.bin | /a/--size and b--size and --size.bin"
      })
  void flagsBecomeMethods(String onCommandLine, String inApi) {
    assertEquals(inApi, Advice.TABLES.reword(onCommandLine));
  }

  @Test
  void importHasItsOwnEncodings() {
    assertEquals("pointEncoding(LITTLE_ENDIAN)", Advice.IMPORT.reword("--point-encoding le"));
  }

  @Test
  void namesOfFilesAndColumnsStay() {
    BadInput bad = BadInput.inColumn("a --size b", "c --size d", "too long").withHint("--size");
    assertEquals(
        "a --size b, column 'c --size d': too long; size()",
        new InvalidInputException(new BadInputException(bad), Advice.TABLES).getMessage());
  }

  @Test
  void everyFlagThatJobsNameLeadsToPublicMethod() throws Exception {
    String api = String.join("\n", Signatures.of(Path.of("target/classes")));
    Set<String> flags = flagsBelowTheCommandLine();
    assertTrue(flags.contains("--gpu-memory"));
    for (String flag : flags) {
      String advice = Advice.TABLES.reword(flag);
      if (advice.endsWith("()")) {
        assertTrue(api.contains(" " + advice.replace(")", "")), flag + " gives " + advice);
      } else {
        assertFalse(
            advice.contains("--") && !flag.matches("--(packages|driver.*|executor.*)"), flag);
      }
    }
  }

  private static Set<String> flagsBelowTheCommandLine() throws IOException {
    Set<String> flags = new TreeSet<>();
    for (String module : Set.of("../gpu-kernels", ".")) {
      try (Stream<Path> files = Files.walk(Path.of(module, "src/main/java"))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          if (!file.toString().matches(".*/(cli|bench)/.*")) {
            STRING
                .matcher(Files.readString(file))
                .results()
                .flatMap(text -> FLAG.matcher(text.group()).results())
                .forEach(flag -> flags.add(flag.group()));
          }
        }
      }
    }
    return flags;
  }
}
