package dev.zkspark.job.bench;

import dev.zkspark.formats.InputFile;
import dev.zkspark.formats.SnarkjsDocument;
import dev.zkspark.formats.SnarkjsJson;
import dev.zkspark.formats.VerificationKey;
import dev.zkspark.formats.Verifier;
import dev.zkspark.parquet.Value;
import dev.zkspark.spark.BadInputException;
import dev.zkspark.table.rows.RowReader;
import dev.zkspark.table.rows.RowSlices;
import dev.zkspark.table.rows.WholeRows;
import dev.zkspark.table.scan.ParquetTable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.api.java.JavaSparkContext;

/** Checks the tables of proofs that a benchmark makes for a {@link SyntheticCircuit}. */
public final class ProofCheck {
  private final JavaSparkContext spark;
  private final SyntheticCircuit circuit;
  private final int witnesses;
  private final VerificationKey key;

  /** Every proof is blinded afresh, so none may come twice. */
  private final Set<String> seen = new HashSet<>();

  /** A check for that many witnesses, under a .zkey or a verification_key.json. */
  public ProofCheck(JavaSparkContext spark, SyntheticCircuit circuit, int witnesses, String key) {
    this.spark = spark;
    this.circuit = circuit;
    this.witnesses = witnesses;
    this.key = VerificationKey.read(InputFile.at(spark, key));
  }

  /** Names what is wrong with a table. Each row must prove the signals of its own witness. */
  public List<String> faults(String table) {
    List<List<String>> rows = read(table);
    if (rows.size() != witnesses) {
      return List.of("number of rows");
    }
    List<String> faults = new ArrayList<>();
    for (int witness = 0; witness < witnesses; witness++) {
      List<String> row = rows.get(witness);
      String signals = SnarkjsJson.signals(circuit.signals(witness));
      if (!row.get(0).equals(CircuitFiles.witnessName(witness))) {
        faults.add("name");
      }
      if (!seen.add(row.get(1)) || !isValid(row.get(1), signals)) {
        faults.add("proof");
      }
      if (!row.get(2).equals(signals)) {
        faults.add("public");
      }
    }
    return faults;
  }

  private boolean isValid(String proof, String signals) {
    try {
      Verifier.verify(
          key, SnarkjsDocument.parse("proof", proof), SnarkjsDocument.parse("public", signals));
      return true;
    } catch (BadInputException e) {
      return false;
    }
  }

  private List<List<String>> read(String table) {
    List<List<String>> rows = new ArrayList<>();
    for (WholeRows slice : RowSlices.of(ParquetTable.open(spark, table), witnesses)) {
      try (RowReader reader = slice.open()) {
        reader.forEachRemaining(row -> rows.add(row.stream().map(ProofCheck::text).toList()));
      }
    }
    return rows;
  }

  private static String text(Value value) {
    return new String(value.primitives().get(0), StandardCharsets.UTF_8);
  }
}
