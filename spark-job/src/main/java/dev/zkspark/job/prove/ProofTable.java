package dev.zkspark.job.prove;

import dev.zkspark.parquet.ColumnType;
import dev.zkspark.parquet.ParquetColumn;
import dev.zkspark.parquet.Value;
import dev.zkspark.spark.BadInput;
import dev.zkspark.storage.output.Part;
import dev.zkspark.storage.output.PartFiles;
import dev.zkspark.table.output.RowWriter;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;

/** Writes the parts of a table of proofs, or of rejected witnesses. All their columns are text. */
final class ProofTable {
  private ProofTable() {}

  static Part proofs(PartFiles parts, int number, List<Outcome.Proved> proofs) {
    return write(
        parts,
        number,
        List.of("name", "proof", "public"),
        proofs.stream().map(each -> List.of(each.witness().name(), each.proof(), each.signals())));
  }

  static Part rejects(PartFiles parts, List<Outcome.Rejected> rejects) {
    return write(
        parts,
        0,
        List.of("name", "reason"),
        rejects.stream().map(each -> List.of(each.witness().name(), reason(each.problem()))));
  }

  private static String reason(BadInput problem) {
    return problem.row() == null
        ? problem.cause()
        : "value " + problem.row() + ": " + problem.cause();
  }

  private static Part write(
      PartFiles parts, int number, List<String> names, Stream<List<String>> rows) {
    List<ColumnType> columns =
        names.stream().map(name -> ColumnType.required(ParquetColumn.text(name))).toList();
    try (RowWriter writer = new RowWriter(parts, number, columns)) {
      rows.forEach(row -> writer.write(List.of(row.stream().map(ProofTable::value).toList())));
      return writer.finish();
    }
  }

  private static Value value(String text) {
    return Value.required(ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8)));
  }
}
