package dev.zkspark.storage;

import static dev.zkspark.cli.Commands.generate;
import static dev.zkspark.cli.Commands.msm;
import static dev.zkspark.cli.Commands.run;
import static dev.zkspark.cli.Commands.sum;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.cli.Commands;
import dev.zkspark.spark.OutputRefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.util.functional.RemoteIterators;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What must hold on every store. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class StoreContract {
  private static final int OLD = 100;
  private static final int NEW = 1;
  private static final int RIVALS = 3;

  private final AtomicInteger names = new AtomicInteger();

  /** Without a final slash. */
  abstract String root();

  /** The same place, spelled otherwise. */
  abstract String otherRoot();

  /** Hadoop's, for another JVM. */
  abstract Map<String, String> settings();

  /** The requests that move a part into the table {@code out}. */
  abstract String movingIn();

  /** Alone in its folder. */
  String newOut() {
    return root() + "/t" + names.incrementAndGet() + "/out";
  }

  FileSystem files() throws IOException {
    return new Path(root() + "/").getFileSystem(Shape.SPARK.hadoopConfiguration());
  }

  byte[] read(String file) throws IOException {
    try (InputStream in = files().open(new Path(file))) {
      return in.readAllBytes();
    }
  }

  void write(String file, byte[] content) throws IOException {
    try (OutputStream out = files().create(new Path(file))) {
      out.write(content);
    }
  }

  /** Scalars that are below the group order. */
  static byte[] scalars(int count) {
    byte[] bytes = new byte[32 * count];
    new Random(count).nextBytes(bytes);
    for (int i = 0; i < count; i++) {
      bytes[32 * i] = 0;
    }
    return bytes;
  }

  @AfterEach
  void clearFaults() {
    Faults.clear();
  }

  @Test
  void jobsWriteAndReplaceTablesAndFiles() throws IOException {
    String table = newOut();
    generate(table, 300, 1);
    assertTrue(run("generate --group g1 --rows 1 --out %s", table).message(2).contains("exists"));
    assertEquals(generate(table, 200, 2), sum(table));

    String raw = newOut();
    byte[] scalars = scalars(512);
    write(raw, scalars);
    String spectrum = newOut();
    run("import raw %s --out %s --overwrite", raw, table).json();
    run("fft --input %s --out %s", table, spectrum).json();
    run("fft --inverse --input %s --out %s --overwrite", spectrum, table).json();
    write(raw, new byte[3]);
    run("export raw --input %s --out %s --overwrite", table, raw).json();
    assertArrayEquals(scalars, read(raw));
    assertEquals(List.of(), leftovers(table));
    assertEquals(List.of(), leftovers(raw));
  }

  @Test
  void anArchiveIsImportedAroundItsBadFile() throws IOException {
    String archive = newOut();
    byte[] blob = scalars(4096);
    String reply = "{\"data\":[\"0x" + HexFormat.of().formatHex(blob) + "\"]}";
    try (OutputStream out = new GZIPOutputStream(files().create(new Path(archive, "a/1.gz")))) {
      out.write(reply.getBytes(UTF_8));
    }
    write(archive + "/a/2.json", reply.substring(0, 1000).getBytes(UTF_8));
    write(archive + "/b/3.ssz", blob);
    String table = newOut();
    String rejects = newOut();
    run("import sidecars %s --out %s --rejects %s", archive, table, rejects).json();

    List<Row> rows = Commands.SESSION.read().parquet(table).orderBy("name").collectAsList();
    assertEquals(
        List.of("a/1.gz", "b/3.ssz"), rows.stream().map(row -> row.getAs("name")).toList());
    rows.forEach(row -> assertArrayEquals(blob, row.<byte[]>getAs("blob")));
    List<Row> bad = Commands.SESSION.read().parquet(rejects).collectAsList();
    assertEquals(List.of("a/2.json"), bad.stream().map(row -> row.getAs("name")).toList());
  }

  @Test
  void aTableReplacesAFileAndOtherTables() throws IOException {
    String out = newOut();
    write(out, new byte[1]);
    Shape.TABLES.write(out, OLD);
    Shape.FILES.write(out, 7);
    assertEquals(7, Shape.FILES.version(out));
    Shape.TABLES.write(out, 5);
    Shape.TABLE.write(out, NEW);
    assertEquals(NEW, Shape.TABLE.version(out));
    assertEquals(3, filesAround(out).size());
  }

  @ParameterizedTest
  @EnumSource
  void aFailureAtAnyStepLeavesTheOldOutputOrTheNew(Shape shape) throws IOException {
    for (Faults.Kind kind : Faults.Kind.values()) {
      int step = 1;
      while (survives(shape, kind, step)) {
        step++;
      }
      assertTrue(step > 3, "the faults were not met");
    }
  }

  /** Returns false if there are fewer steps. */
  private boolean survives(Shape shape, Faults.Kind kind, int step) throws IOException {
    String out = newOut();
    shape.write(out, OLD);
    List<Long> old = filesAround(out).stream().map(LocatedFileStatus::getLen).toList();
    Exception failure = null;
    try (Shape.Ready ready = shape.prepare(out, NEW, true)) {
      Faults.set(kind, step);
      ready.commit().run();
    } catch (Exception e) {
      failure = e;
    }
    boolean happened = Faults.clear();
    String clue = kind + " at step " + step + " of " + out + " (" + failure + ")";
    int found = shape.version(out);
    if (failure == null) {
      assertEquals(NEW, found, clue);
    } else if (kind != Faults.Kind.LASTING) {
      // An upload whose completion goes unanswered has still replaced the file.
      boolean mayBeNew = shape == Shape.FILE && kind == Faults.Kind.UNANSWERED;
      assertTrue(found == OLD || (mayBeNew && found == NEW), clue + " left " + found);
    } else if (found == Shape.REFUSED) {
      requireOneWhole(shape, out, old, clue);
    }
    return happened;
  }

  /** All old files are still somewhere, or else all new ones are in place. */
  private void requireOneWhole(Shape shape, String out, List<Long> oldSizes, String clue)
      throws IOException {
    long size = oldSizes.stream().reduce(0L, Math::max);
    List<LocatedFileStatus> left = filesAround(out);
    long wanted = oldSizes.stream().filter(each -> each == size).count();
    if (left.stream().filter(file -> file.getLen() == size).count() < wanted) {
      for (LocatedFileStatus file : left) {
        if (file.getLen() == size || file.getPath().getName().contains("unfinished")) {
          files().delete(file.getPath(), false);
        }
      }
      assertEquals(NEW, shape.version(out), clue);
    }
  }

  @ParameterizedTest
  @EnumSource
  void ofRivalsOneWinsOrTheLastReplacesTheOthers(Shape shape) throws Exception {
    for (int round = 0; round < Integer.getInteger("zkspark.rounds", 9); round++) {
      String out = newOut();
      boolean overwrite = round % 3 > 0;
      if (round % 3 == 2) {
        shape.write(out, OLD);
      }
      List<Integer> winners = race(shape, out, overwrite);
      assertEquals(overwrite ? RIVALS : 1, winners.size(), out);
      assertTrue(winners.contains(shape.version(out)), out);
      assertEquals(List.of(), leftovers(out));
    }
  }

  private static List<Integer> race(Shape shape, String out, boolean overwrite) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(RIVALS);
    CyclicBarrier start = new CyclicBarrier(RIVALS);
    List<Future<Integer>> rivals = new ArrayList<>();
    while (rivals.size() < RIVALS) {
      int version = rivals.size() + 1;
      Shape.Ready prepared = shape.prepare(out, version, overwrite);
      rivals.add(
          threads.submit(
              () -> {
                try (Shape.Ready ready = prepared) {
                  start.await();
                  ready.commit().run();
                  return version;
                } catch (OutputRefusedException e) {
                  return 0;
                }
              }));
    }
    threads.shutdown();
    List<Integer> winners = new ArrayList<>();
    for (Future<Integer> rival : rivals) {
      winners.add(rival.get());
    }
    return winners.stream().filter(version -> version > 0).toList();
  }

  @Test
  void aKilledDriverLeavesARefusalAndTheNextOneMendsIt(@TempDir java.nio.file.Path temporary)
      throws Exception {
    String out = newOut();
    generate(out, 64, 1);
    List<String> command = new ArrayList<>();
    command.add(ProcessHandle.current().info().command().orElseThrow());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    settings().forEach((key, value) -> command.add("-Dspark.hadoop." + key + "=" + value));
    command.addAll(
        List.of(
            "-D" + Faults.KILL + "=" + movingIn(),
            "-Dspark.master=local[4]",
            "-Dspark.ui.enabled=false",
            "-Djava.io.tmpdir=" + temporary,
            "-cp",
            System.getProperty("java.class.path"),
            "dev.zkspark.cli.Main"));
    String job = "generate --group g1 --rows 16384 --device cpu --overwrite --out " + out;
    command.addAll(List.of(job.split(" ")));
    java.nio.file.Path log = temporary.resolve("log");
    Process driver =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    assertEquals(Faults.KILLED, driver.waitFor(), Files.readString(log));

    assertTrue(msm(out).message(3).contains("was stopped"));
    assertTrue(msm(out + "/part-0*").message(3).contains("was stopped"));
    assertThrows(Exception.class, () -> Commands.SESSION.read().parquet(out).count());
    // This waits until the dead driver's lock has run out.
    assertEquals(generate(out, 32, 2), sum(out));
    assertFalse(leftovers(out).toString().matches(".*(-old|-lock).*"));
  }

  @Test
  void sparksUnfinishedWriteIsRefusedButNotACopyWithoutSuccess() throws IOException {
    String table = newOut();
    String expected = generate(table, 64, 1);
    String sparks = newOut();
    Commands.SESSION.read().parquet(table).repartition(3).write().parquet(sparks);
    assertEquals(expected, sum(sparks));
    String copy = newOut();
    for (FileStatus part : files().globStatus(new Path(sparks, "part-*"))) {
      write(copy + "/" + part.getPath().getName(), read(part.getPath().toString()));
    }
    assertEquals(expected, sum(copy));
    write(copy + "/_temporary/0/task_1/part-00003.parquet", new byte[1]);
    assertTrue(msm(copy).message(3).contains("_temporary"));
  }

  @Test
  void anInputIsKeptUnderAnotherSpelling() throws IOException {
    String table = newOut();
    String expected = generate(table, 8, 1);
    String other = table.replace(root(), otherRoot());
    String above = other.substring(0, other.lastIndexOf('/'));
    for (String out : List.of(other, above, other + "/inner/deep")) {
      String message = run("fft --input %s --out %s --overwrite", table, out).message(2);
      assertTrue(message.contains("the input"), message);
    }
    run("msm --group g1 --input %s --report %s/report.json", table, other).message(2);
    run("fft --input %s --out %s2", table, other).json();
    assertEquals(expected, sum(table));
  }

  @Test
  void nothingIsWrittenBelowAFile() throws IOException {
    String file = newOut();
    write(file, new byte[5]);
    String message = run("generate --group g1 --rows 1 --out %s/table", file).message(2);
    assertTrue(message.contains("a file stands where a folder is needed"), message);
    assertEquals(5, read(file).length);
  }

  /** All files in the folder that holds {@code out}, however deep. */
  List<LocatedFileStatus> filesAround(String out) throws IOException {
    return RemoteIterators.toList(files().listFiles(new Path(out).getParent(), true));
  }

  private List<String> leftovers(String out) throws IOException {
    return filesAround(out).stream()
        .map(file -> file.getPath().toString())
        .filter(path -> path.contains(".zkspark") || path.contains("unfinished"))
        .toList();
  }
}
