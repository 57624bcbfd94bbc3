package dev.zkspark.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.api.AsTheApi;
import dev.zkspark.api.WrongResultException;
import dev.zkspark.spark.WrongOutputException;
import dev.zkspark.storage.Storage;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.spark.SparkException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailuresTest {
  @Test
  void anOutputFolderThatAnExecutorLacksIsExplained(@TempDir Path folder) {
    String part = folder.resolve("only-on-the-driver/part").toString();
    Exception inTask = assertThrows(UncheckedIOException.class, () -> Storage.LOCAL.create(part));
    StringWriter err = new StringWriter();

    assertEquals(1, Failures.report(new SparkException("aborted", inTask), new PrintWriter(err)));
    assertEquals(
        "zkspark: "
            + part
            + ": no such file or folder; the driver and all executors must see every path\n",
        err.toString());
  }

  @Test
  void aWrongResultIsNotBlamedOnTheInput() {
    Exception wrong =
        assertThrows(
            WrongResultException.class,
            () ->
                AsTheApi.run(
                    () -> {
                      throw new WrongOutputException("it differs", null);
                    }));
    StringWriter err = new StringWriter();

    assertEquals(1, Failures.report(wrong, new PrintWriter(err)));
    assertEquals("zkspark: verification failed: it differs\n", err.toString());
  }

  @Test
  void aCommandsOwnOptionIsNotTakenForSparks() {
    StringWriter err = new StringWriter();
    String[] words = {"ceremony", "contribute", "ptau", "in.ptau", "--name", "first"};

    assertEquals(2, Main.run(words, () -> null, new PrintWriter(err), new PrintWriter(err)));
    assertTrue(err.toString().contains("--out"), err.toString());
  }
}
