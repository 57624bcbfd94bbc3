package dev.zkspark.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that goes when the JVM ends. jqwik's properties cannot have JUnit's temporary folders. */
public record ScratchFile(Path path) {
  /** A new, empty one. */
  public static ScratchFile create(String suffix) {
    try {
      Path path = Files.createTempFile("zkspark-test", suffix);
      path.toFile().deleteOnExit();
      return new ScratchFile(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Replaces its content. */
  public Path write(byte[] bytes) {
    try {
      // Some file systems flush a file that is truncated and written again.
      Files.delete(path);
      return Files.write(path, bytes);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Its content. */
  public byte[] read() {
    try {
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
