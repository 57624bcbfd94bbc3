package dev.zkspark.project;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.zkspark.project.Shell.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Runs a copy of submit.sh against a Spark that prints its arguments and a Maven that makes files.
 */
class SubmitScriptTest {
  private static final String PRINT_ARGUMENTS = "printf '%s\\n' \"$@\"; exit \"${STATUS:-0}\"";
  private static final String MAVEN_OUTPUT = "mock Maven ran";

  private Shell shell;
  private Path folder;
  private Path checkout;
  private Path submit;
  private Path jar;

  @BeforeEach
  void layOutCheckout(@TempDir Path temporary) throws IOException {
    folder = temporary.toRealPath();
    checkout = folder.resolve("a checkout");
    submit = checkout.resolve("submit.sh");
    jar = checkout.resolve("spark-job/target/zkspark.jar");
    shell = new Shell(folder);
    for (String file :
        List.of(
            "pom.xml",
            "spark-job/pom.xml",
            "spark-job/src/main/Source.java",
            "gpu-kernels/compile-kernels.sh")) {
      shell.script("a checkout/" + file, "");
    }
    Files.copy(Shell.PROJECT.resolve("submit.sh"), submit, StandardCopyOption.COPY_ATTRIBUTES);
    shell.script(
        "bin/mvn",
        "echo "
            + MAVEN_OUTPUT
            + "; mkdir -p spark-job/target/spark; touch spark-job/target/zkspark.jar");
    shell.script("a spark/bin/spark-submit", PRINT_ARGUMENTS);
    shell.export("SPARK_HOME", folder.resolve("a spark"));
  }

  @Test
  void addsNoMasterOfItsOwn() throws Exception {
    assertEquals(submission(List.of(), "demo"), shell.run(submit, "demo").out());
  }

  @Test
  void contributionMayHaveAName() throws Exception {
    String[] words = {"ceremony", "contribute", "ptau", "in.ptau", "--name", "first"};
    assertEquals(submission(List.of(), words), shell.run(submit, words).out());
  }

  @Test
  void commandIsTheFirstWordThatSparkDoesNotTake() throws Exception {
    Outcome outcome =
        shell.run(
            submit,
            "--name",
            "demo",
            "-v",
            "--conf=a=b c",
            "--master",
            "local[*]",
            "--driver-java-options",
            "-Dx=1 -Dy=2",
            "msm",
            "--input",
            "my *.parquet",
            "");
    List<String> spark =
        List.of(
            "--name",
            "demo",
            "-v",
            "--conf",
            "a=b c",
            "--master",
            "local[*]",
            "--driver-java-options",
            "-Dx=1 -Dy=2");
    assertEquals(submission(spark, "msm", "--input", "my *.parquet", ""), outcome.out());
  }

  @ParameterizedTest
  @CsvSource({
    "--group g1 msm, --group is no spark-submit option. A command's options belong after COMMAND",
    "--master local --device=cpu demo, --device is no spark-submit option",
    "msm --master local, --master is a spark-submit option. It belongs before the command",
    "demo --conf=a=b, --conf is a spark-submit option",
    "demo --supervise, --supervise is a spark-submit option",
    "--master, --master needs a value",
    "--master local, COMMAND is missing"
  })
  void wrongUsageIsExplainedBeforeAnythingIsBuilt(String arguments, String message)
      throws Exception {
    assertFailure(2, message, shell.run(submit, arguments.split(" ")));
    assertFalse(Files.exists(jar));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--help", "-h", "--version", "msm --help"})
  void helpAndVersionAreOursAndStayOffTheCluster(String request) throws Exception {
    Outcome outcome =
        shell.run(submit, ("--master yarn --deploy-mode cluster " + request).split(" "));
    assertEquals(
        submission(List.of("--master", "local", "--deploy-mode", "client"), request.split(" ")),
        outcome.out());
  }

  @Test
  void exitsWithTheStatusOfTheJob() throws Exception {
    shell.export("STATUS", 3);
    assertEquals(3, shell.run(submit, "demo").status());
  }

  @Test
  void buildsOnlyWhenTheJarIsMissingOrStale() throws Exception {
    assertTrue(builds());
    assertFalse(builds());
    long later = Files.getLastModifiedTime(jar).toMillis() + 2000;
    Files.setLastModifiedTime(
        checkout.resolve("spark-job/src/main/Source.java"), FileTime.fromMillis(later));
    assertTrue(builds());
  }

  @Test
  void failedBuildSubmitsNothing() throws Exception {
    shell.script("bin/mvn", "echo compilation error; exit 9");
    assertFailure(1, "compilation error", shell.run(submit, "demo"));
  }

  @Test
  void namedJarIsNeverBuilt() throws Exception {
    jar = Files.createFile(folder.resolve("my own.jar"));
    shell.export("ZKSPARK_JAR", jar);
    assertEquals(new Outcome(0, submission(List.of(), "demo"), ""), shell.run(submit, "demo"));
  }

  @Test
  void variablesThatNameNothingAreReported() throws Exception {
    shell.export("SPARK_HOME", folder);
    assertFailure(4, "SPARK_HOME has no bin/spark-submit", shell.run(submit, "demo"));
    shell.export("ZKSPARK_JAR", "absent.jar");
    assertFailure(2, "ZKSPARK_JAR names no file: absent.jar", shell.run(submit, "demo"));
  }

  @Test
  void withoutSparkHomeMavenFetchesSparkOnce() throws Exception {
    shell.unset("SPARK_HOME");
    shell.script("a checkout/scripts/spark-submit.sh", "echo \"$SPARK_HOME\"");
    assertTrue(builds());
    assertEquals(
        new Outcome(0, List.of(jar.resolveSibling("spark").toString()), ""),
        shell.run(submit, "demo"));
  }

  @Test
  void namedJarKeepsTheFetchedSparkHoweverOld() throws Exception {
    shell.unset("SPARK_HOME");
    shell.script("a checkout/scripts/spark-submit.sh", "");
    assertTrue(builds());
    Files.setLastModifiedTime(jar.resolveSibling("spark/RELEASE"), FileTime.fromMillis(0));
    shell.export("ZKSPARK_JAR", jar);
    assertFalse(builds());
  }

  @Test
  void asciiLocaleGivesWayToUnicode() throws Exception {
    shell.script("a spark/bin/spark-submit", "echo \"$LC_ALL\"");
    shell.script("bin/locale", "echo ANSI_X3.4-1968");
    assertEquals(List.of("C.UTF-8"), shell.run(submit, "demo").out());
  }

  @Test
  void findsItsCheckoutThroughLinks() throws Exception {
    shell.script("a spark/bin/spark-submit", "echo \"$LOG4J_CONFIGURATION_FILE\"");
    Path link = Files.createSymbolicLink(folder.resolve("bin/zkspark"), submit);
    assertEquals(
        List.of(checkout.resolve("conf/log4j2.properties").toString()),
        shell.run(link, "demo").out());
  }

  @Test
  void releaseRunsItsOwnJarAndBuildsNothing() throws Exception {
    becomeRelease();
    assertEquals(new Outcome(0, submission(List.of(), "demo"), ""), shell.run(submit, "demo"));
    Files.delete(jar);
    assertFailure(1, "has neither zkspark.jar nor a pom.xml", shell.run(submit, "demo"));
  }

  @Test
  void releaseFollowsTheSparkSubmitOnThePath() throws Exception {
    becomeRelease();
    shell.unset("SPARK_HOME");
    Path real = shell.script("a spark/bin/spark-submit", "echo \"$SPARK_HOME\"");
    Files.createDirectory(folder.resolve("a spark/jars"));
    Files.createSymbolicLink(folder.resolve("bin/spark-submit"), real);
    assertEquals(List.of(folder.resolve("a spark").toString()), shell.run(submit, "demo").out());
  }

  @Test
  void releaseAsksPySparkWhereItsJarsAre() throws Exception {
    becomeRelease();
    shell.unset("SPARK_HOME");
    Files.createDirectory(folder.resolve("a spark/jars"));
    shell.script("bin/spark-submit", "exit 9");
    assertFailure(4, "spark-submit does not lead to Spark's jars", shell.run(submit, "demo"));
    shell.script("bin/find_spark_home.py", "echo '" + folder.resolve("a spark") + "'");
    assertEquals(submission(List.of(), "demo"), shell.run(submit, "demo").out());
  }

  @Test
  void releaseWithoutSparkSaysSo() throws Exception {
    becomeRelease();
    shell.unset("SPARK_HOME");
    Path tools = shell.script("copy-tools", "cp -t bin $(command -v bash dirname readlink)");
    assertEquals(0, shell.run(tools).status());
    shell.export("PATH", folder.resolve("bin"));
    assertFailure(4, "no Spark was found. Set SPARK_HOME", shell.run(submit, "demo"));
  }

  private void becomeRelease() throws IOException {
    Files.delete(checkout.resolve("pom.xml"));
    jar = Files.createFile(checkout.resolve("zkspark.jar"));
  }

  private boolean builds() throws Exception {
    Outcome outcome = shell.run(submit, "demo");
    assertEquals(0, outcome.status(), outcome.err());
    return outcome.err().contains(MAVEN_OUTPUT);
  }

  private List<String> submission(List<String> sparkOptions, String... command) {
    return Stream.of(
            List.of("--class", "dev.zkspark.cli.Main"),
            sparkOptions,
            List.of(jar.toString()),
            List.of(command))
        .flatMap(List::stream)
        .toList();
  }

  private static void assertFailure(int status, String message, Outcome outcome) {
    assertEquals(status, outcome.status(), outcome.err());
    assertEquals(List.of(), outcome.out());
    assertTrue(outcome.err().contains(message), outcome.err());
  }
}
