package dev.zkspark.project;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.zkspark.api.CachedBases;
import dev.zkspark.api.FftOptions;
import dev.zkspark.api.FrameResult;
import dev.zkspark.api.Group;
import dev.zkspark.api.InvalidInputException;
import dev.zkspark.api.KzgColumn;
import dev.zkspark.api.KzgOptions;
import dev.zkspark.api.KzgSetup;
import dev.zkspark.api.MsmOptions;
import dev.zkspark.api.ProvingKey;
import dev.zkspark.api.Table;
import dev.zkspark.api.ZkSpark;
import dev.zkspark.cli.Main;
import dev.zkspark.cpu.CpuBackend;
import dev.zkspark.curve.Curve;
import dev.zkspark.curve.Point;
import dev.zkspark.field.Fr;
import dev.zkspark.formats.SnarkjsJson;
import dev.zkspark.formats.setup.KnownSetup;
import dev.zkspark.job.bench.CircuitFiles;
import dev.zkspark.job.bench.SyntheticCircuit;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs every kind of job, and the DataFrame API, on tiny inputs with known answers. It is for
 * showing that the jar works on other versions of Spark, so it needs nothing but that jar and
 * spark-submit. It writes into the current folder.
 */
public final class Tour {
  private static final Point G1 = Point.generator(dev.zkspark.curve.Group.BLS12_381_G1);
  private static final Point G2 = Point.generator(dev.zkspark.curve.Group.BLS12_381_G2);

  private Tour() {}

  /** Fails at the first wrong answer. */
  public static void main(String[] args) throws IOException {
    String sum = run("generate --group g1 --rows 64 --out @terms").get("result").asText();
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      writeInputs(spark);
    }

    expect(sum, run("msm --group g1 --points @points --scalars @scalars").get("result").asText());
    run("msm --group g1 --points @points --scalars @scalars --by key --out @sums");

    run("fft --input @scalars --out @values --partitions 3 --verify");
    run("export raw --input @values --out @values.bin");
    run("import raw @values.bin --out @imported");

    run("fk20 --powers @powers --input @square --by key --cell-size 2 --out @proofs");
    Fr tau = Curve.BLS12_381.scalars().of(2);
    Files.writeString(Path.of("setup.txt"), KnownSetup.forBlobs(new CpuBackend(), tau).toText());
    run("kzg --setup @setup.txt --input @blobs --emit commitment --out @commitments");
    String named = "table:parquet.`" + path("blobs") + "`";
    run("kzg --setup @setup.txt --input " + named + " --emit commitment --out @named");
    prepareCeremony();
    proveGroth16();
    String bn254 =
        run("generate --curve bn254 --group g1 --rows 8 --out @bn254").get("result").asText();
    expect(false, run("doctor").get("executors").isEmpty());

    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      checkOutputs(spark, sum);
      useDataFrames(spark, sum);
      // The table's curve must come through this Spark's reader.
      expect(
          bn254,
          ZkSpark.on(spark).msm(Table.of(read(spark, "bn254")), MsmOptions.of(Group.G1)).hex());
      System.out.println("Every answer is right on Spark " + spark.version());
    }
  }

  /** A word that starts with @ is a path. */
  private static JsonNode run(String command) throws IOException {
    Main.main(
        Arrays.stream((command + " --device cpu --report @report.json").split(" "))
            .map(word -> word.startsWith("@") ? path(word.substring(1)) : word)
            .toArray(String[]::new));
    return new ObjectMapper().readTree(Path.of("report.json").toFile());
  }

  private static String path(String name) {
    return Path.of(name).toAbsolutePath().toString();
  }

  private static void writeInputs(SparkSession spark) {
    Dataset<Row> terms = read(spark, "terms").selectExpr("*", "'only' AS key");
    terms.select("index", "point").sort("point").write().parquet(path("points"));
    terms.drop("point").sort("scalar").write().partitionBy("key").parquet(path("scalars"));

    String powers = "VALUES (0, '%s'), (1, '%s') AS t(index, point)".formatted(G1, G1.twice());
    spark.sql(powers).write().parquet(path("powers"));
    spark
        .sql("VALUES (7, 0, 0), (7, 1, 0), (7, 2, 1), (7, 3, 0) AS t(key, index, scalar)")
        .write()
        .parquet(path("square"));
    spark
        .sql("SELECT 'ones' AS name, unhex(repeat(lpad('1', 64, '0'), 4096)) AS blob")
        .write()
        .parquet(path("blobs"));
  }

  /** Before any contribution tau is 1, so the Lagrange points are G and then infinities. */
  private static void prepareCeremony() throws IOException {
    try (OutputStream challenge = Files.newOutputStream(Path.of("challenge"))) {
      challenge.write(new byte[64]);
      for (Point point : List.of(G1, G1, G1, G2, G2, G1, G1, G1, G1, G2)) {
        challenge.write(point.toUncompressed());
      }
    }
    run("prepare powersoftau @challenge --out @radix");
    String lagrange = hex(G1.toUncompressed()) + hex(G1.add(G1.negate()).toUncompressed());
    String alphaAndBetas = hex(G1.toUncompressed()).repeat(2) + hex(G2.toUncompressed());
    String prepared = hex(Files.readAllBytes(Path.of("radix", "phase1radix2m1")));
    expect(true, prepared.startsWith(alphaAndBetas + lagrange));
  }

  /** From a new ceremony to verified proofs. A command that fails ends the JVM with its status. */
  private static void proveGroth16() throws IOException {
    SyntheticCircuit circuit = new SyntheticCircuit(Curve.BN254, 3, 1, 1);
    try (JavaSparkContext spark = new JavaSparkContext()) {
      CircuitFiles.write(spark, circuit, 3, path("circuit"));
    }
    String inputs = " --r1cs @circuit/" + CircuitFiles.R1CS + " --ptau @1.ptau";
    run("ceremony new --curve bn254 --power 3 --out @0.ptau");
    run("ceremony contribute ptau @0.ptau --out @1.ptau");
    expect(1, run("ceremony verify ptau @1.ptau").get("contributions").size());
    run("groth16 setup --out @0.zkey" + inputs);
    run("ceremony contribute zkey @0.zkey --out @1.zkey");
    expect(1, run("ceremony verify zkey @1.zkey" + inputs).get("contributions").size());

    String prove = "groth16 prove --zkey @1.zkey ";
    expect(3, run(prove + "--witnesses @circuit --out @many").get("rows").asInt());
    run(prove + "--witness @circuit/" + CircuitFiles.witnessName(0) + " --out @proof");
    run("groth16 export-key --zkey @1.zkey --out @key.json");
    Files.writeString(Path.of("public.json"), SnarkjsJson.signals(circuit.signals(0)));
    String verify =
        "groth16 verify --key @key.json --proof @proof/proof.json --public @public.json";
    expect(true, run(verify).get("valid").asBoolean());

    // An open key's second proof prefers the executor of its first.
    try (SparkSession spark = SparkSession.builder().getOrCreate();
        ProvingKey key = ZkSpark.on(spark).groth16().open(path("1.zkey"))) {
      for (int witness = 1; witness <= 2; witness++) {
        expect(
            SnarkjsJson.signals(circuit.signals(witness)),
            key.prove(path("circuit/" + CircuitFiles.witnessName(witness))).publicJson());
      }
    }
  }

  private static void checkOutputs(SparkSession spark, String sum) {
    Table sums = Table.of(read(spark, "sums").selectExpr("point", "1 AS scalar"));
    expect(sum, ZkSpark.on(spark).msm(sums, MsmOptions.of(Group.G1)).hex());

    // X^2, divided by any X^2 - c, gives 1. And a blob of ones is the polynomial 1.
    expect(Collections.nCopies(4, hex(G1.toUncompressed())), column(spark, "proofs", "point"));
    expect(List.of(hex(G1.toCompressed())), column(spark, "commitments", "commitment"));
    expect(List.of(hex(G1.toCompressed())), column(spark, "named", "commitment"));
  }

  private static void useDataFrames(SparkSession spark, String sum) {
    ZkSpark zk = ZkSpark.on(spark);
    MsmOptions g1 = MsmOptions.of(Group.G1);
    FftOptions inverse = FftOptions.overScalars().inverse(true).partitions(2).build();
    try (FrameResult scalars = zk.fft(Table.of(read(spark, "imported")), inverse);
        CachedBases bases = zk.cacheBases(Table.of(read(spark, "points")), g1);
        FrameResult sums =
            zk.msmBy("key", bases, Table.of(scalars.dataFrame().selectExpr("*", "1 key")), g1)) {
      expect(sum, zk.msm(bases, Table.of(scalars.dataFrame()), g1).hex());
      expect(sum, zk.msm(Table.of(sums.dataFrame().selectExpr("point", "1 scalar")), g1).hex());
    }

    String blobs = "SELECT CAST(X'ff' AS STRING) AS name, repeat(lpad('1', 64, '0'), 4096) AS blob";
    KzgSetup setup = zk.proofs().setup(path("setup.txt"));
    KzgOptions commit = KzgOptions.emit(KzgColumn.COMMITMENT).build();
    try (FrameResult proved = zk.proofs().kzg(setup, Table.of(spark.sql(blobs)), commit)) {
      Row row = proved.dataFrame().selectExpr("lower(hex(name))", "commitment").first();
      expect(List.of("ff", hex(G1.toCompressed())), List.of(row.get(0), hex(row.getAs(1))));
    }

    try (FrameResult proved = zk.proofs().kzg(setup, Table.parquet(path("blobs")), commit)) {
      expect(hex(G1.toCompressed()), hex(proved.dataFrame().first().getAs("commitment")));
    }

    // Under any setup, the cells of a blob of ones are all ones.
    String cells =
        "SELECT concat(array_repeat(NULL, 64), array_repeat(repeat(lpad('1', 64, '0'), 64), 64))"
            + " AS cells, '%s' AS commitment".formatted(hex(G1.toCompressed()));
    KzgOptions recover = KzgOptions.verify(KzgColumn.COMMITMENT).fromCells(true).build();
    expect(1L, zk.proofs().verify(setup, Table.of(spark.sql(cells)), recover).stats().rows());

    String refusal = "none";
    try {
      zk.msm(Table.of(spark.sql("SELECT '00' AS point, 1 AS scalar")), g1);
    } catch (InvalidInputException e) {
      refusal = e.getMessage();
    }
    expect(true, refusal.contains("column 'point'"));
  }

  private static Dataset<Row> read(SparkSession spark, String table) {
    return spark.read().parquet(path(table));
  }

  private static List<String> column(SparkSession spark, String table, String name) {
    return read(spark, table).select(name).collectAsList().stream()
        .map(row -> hex((byte[]) row.get(0)))
        .toList();
  }

  private static String hex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }

  private static void expect(Object expected, Object actual) {
    if (!expected.equals(actual)) {
      throw new AssertionError("expected " + expected + ", but got " + actual);
    }
  }
}
