package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs the project's scripts in a scratch folder, with mocks in place of other programs. */
final class Shell {
  /** Maven runs a module's tests in that module's folder. */
  static final Path PROJECT = Path.of("..").toAbsolutePath().normalize();

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();

  record Outcome(int status, List<String> out, String err) {}

  Shell(Path folder) {
    this.folder = folder;
    environment.put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
  }

  void export(String name, Object value) {
    environment.put(name, value.toString());
  }

  void unset(String name) {
    environment.remove(name);
  }

  /** Writes an executable script. Those under {@code bin} are on the path. */
  Path script(String name, String body) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, "#!/usr/bin/env bash\n" + body);
    assertTrue(file.toFile().setExecutable(true));
    return file;
  }

  Outcome run(Path script, String... arguments) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(script.toString()), Stream.of(arguments)).toList());
    builder.environment().clear();
    builder.environment().putAll(environment);
    int status =
        builder
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start()
            .waitFor();
    return new Outcome(status, Files.readAllLines(out), Files.readString(err));
  }
}
